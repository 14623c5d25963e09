"""Reads, fetches, judges, then records. The command line, the Action and the MCP server all call this."""
