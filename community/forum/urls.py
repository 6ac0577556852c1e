"""The routes of `community.forum`."""

from django.urls import include, path

from community.forum.web import (
    feeds,
    list_views,
    search_view,
    staff_views,
    thread_views,
    writing_views,
)

app_name = "forum"

_BOARD = [
    path("", list_views.board, name="board"),
    path("new/", writing_views.new_thread, name="new_thread"),
    path("feed.atom", feeds.board_feed, name="board_feed"),
    path("edit/", staff_views.edit_board, name="edit_board"),
    path("place/", staff_views.place_board, name="place_board"),
    path("remove/", staff_views.remove_board, name="remove_board"),
]
_THREAD = [
    path("", thread_views.thread, name="thread"),
    path("unread/", thread_views.first_unread, name="first_unread"),
    path("follow/", thread_views.follow, name="follow"),
    path("reply/", writing_views.reply, name="reply"),
    path("feed.atom", feeds.thread_feed, name="thread_feed"),
    path("arrange/", staff_views.arrange_thread, name="arrange"),
    path("posts/<int:number>/", thread_views.post, name="post"),
    path("posts/<int:number>/edit/", writing_views.edit, name="edit"),
    path("posts/<int:number>/delete/", writing_views.delete, name="delete"),
    path("posts/<int:number>/history/", staff_views.history, name="history"),
]

urlpatterns = [
    path("forum/", list_views.index, name="index"),
    path("forum/feed.atom", feeds.forum_feed, name="feed"),
    path("forum/search/", search_view.search_posts, name="search"),
    path("forum/following/", list_views.followed_threads, name="following"),
    path("forum/unread/", list_views.unread_threads, name="unread"),
    path("forum/unread/next/", list_views.next_unread, name="next_unread"),
    path("forum/unread/clear/", list_views.mark_all_read, name="mark_all_read"),
    path("forum/unread/preference/", list_views.set_next, name="set_next"),
    path("forum/buttons/<slug:slug>/", writing_views.post_about_button, name="about_button"),
    path("forum/boards/", staff_views.boards, name="boards"),
    path("forum/boards/<int:pk>/", include(_BOARD)),
    path("forum/threads/<int:pk>/", include(_THREAD)),
]
