"""Where to do the job of each Buttonweavers call that we refuse, if it can be done at all."""

from django.urls import reverse

from api.responder.wire import OUR_OWN_API

_PAGES = {
    "createTournament": "tournaments:new",
    "createUser": "account_signup",
    "forgotPassword": "account_reset_password",
    "resetPassword": "account_reset_password",
    "savePlayerInfo": "play_preferences",
}
_ADVICE = {
    "loadTournaments": OUR_OWN_API,
    "loadTournamentData": OUR_OWN_API,
    "updateTournament": f"{OUR_OWN_API} It can enter, leave and change buttons. "
    "An organiser cancels on the tournament's page.",
    "selectButton": "Name your button to joinOpenGame.",
    "verifyUser": "Open the link in the mail that we sent you.",
}


def advice(call: str) -> str:
    """Return where to go instead, or "" if the site has nothing of the kind."""
    if call in _PAGES:
        return f"That is done on the site, at {reverse(_PAGES[call])}."
    return _ADVICE.get(call, "")
