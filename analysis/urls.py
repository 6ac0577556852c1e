"""Routes for game reviews, the board, the lab, simulated strength and personal buttons."""

from django.urls import path, re_path

from analysis.board import views as board
from analysis.lab import views as lab
from analysis.personal_button.views import personal_button
from analysis.review import views as review
from analysis.strength.views import strength

urlpatterns = [
    path("games/<int:pk>/review/", review.review, name="review"),
    path("games/<int:pk>/review/<int:number>/", review.choices, name="review_choices"),
    path("games/<int:pk>/replay/<int:number>/board/", board.from_replay, name="board_from_replay"),
    path("board/", board.board, name="board"),
    path("lab/", lab.lab, name="lab"),
    re_path(r"^lab/(?P<key>[0-9a-f]{32})/$", lab.simulation, name="simulation"),
    path("workshop/strength/", strength, name="strength"),
    path("workshop/personal/", personal_button, name="personal_button"),
]
