"""Takes an export back in. The file is untrusted: its ids only tie its own items together."""
