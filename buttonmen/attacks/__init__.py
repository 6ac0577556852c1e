"""Finding, validating, completing and resolving the attacks between two seats' dice."""
