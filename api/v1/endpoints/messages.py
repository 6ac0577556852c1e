"""Endpoints for private messages."""

from ninja import Router

router = Router()
