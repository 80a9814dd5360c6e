"""Sources on the web, and the pages that feeds link to."""
