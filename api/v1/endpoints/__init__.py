"""A module for each part of the API, with the shapes that it takes and gives."""
