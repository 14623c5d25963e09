"""The only way to the web: fetch, address guard, page text, match."""
