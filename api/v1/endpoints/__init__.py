"""The API's endpoints: one module for each topic, with its request and response schemas.

The docstrings of endpoints and schemas are published in the OpenAPI document.
"""
