"""One judged report, set out for a reviewer: as a web page, or as Markdown."""
