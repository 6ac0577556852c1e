"""Every use of a library's private parts, so that an upgrade has one place to check.

tests/infra/internals/test_private_names.py lists the parts, and fails if one has changed or if code
outside this package uses any.
"""
