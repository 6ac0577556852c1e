"""Second factors, and signing in through a provider such as Google."""
