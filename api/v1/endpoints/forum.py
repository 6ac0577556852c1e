"""Endpoints for the forum."""

from ninja import Router

router = Router()
