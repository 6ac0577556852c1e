"""Buttons' strengths: fitting them to finished duels, and estimating odds from them."""
