"""The GitHub Action: from an event to a Scope, and from an Outcome back to the pull request."""
