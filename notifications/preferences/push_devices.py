"""Views and receivers that turn Web Push on and off for a device. push.js posts here."""

from typing import cast

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import urlsafe_base64_decode
from django.views.decorators.http import require_POST

from accounts.models import Player, Session
from notifications import web_push
from notifications.models.push import MAX_ENDPOINT_LENGTH, Device

DEVICE_SESSION_KEY = "push_device"


class SubscriptionForm(forms.Form):
    """A browser's push subscription, checked for a known service and well-formed keys."""

    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")  # 65 bytes
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")  # 16 bytes

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not web_push.is_known_service(endpoint):
            raise forms.ValidationError("This site does not know your browser's push service.")
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError("That is not a P-256 key.") from None
        return key


@require_POST
@login_required
def turn_on(request: HttpRequest) -> HttpResponse:
    """Save the posted subscription as one of the player's devices."""
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        reason = form.errors.get("endpoint", ["Your browser sent keys that cannot be used."])[0]
        return JsonResponse({"refusal": reason}, status=400)
    device = web_push.add_device(cast(Player, request.user), **form.cleaned_data)
    request.session[DEVICE_SESSION_KEY] = device.pk
    messages.success(request, "Notifications are on for this device.")
    return JsonResponse({})


@require_POST
@login_required
def turn_off(request: HttpRequest) -> HttpResponse:
    """Delete the posted device, or all the player's if none is named, as for a lost phone."""
    devices = cast(Player, request.user).devices.all()
    if number := request.POST.get("device"):
        devices.filter(pk__in=[each.pk for each in devices if str(each.pk) == number]).delete()
        messages.success(request, "Notifications are off for this device.")
    else:
        devices.delete()
        messages.success(request, "Notifications are off for all your devices.")
    return redirect("notice_preferences")


def forget_this_device(request: HttpRequest, user: Player | None, **_: object) -> None:
    """Delete this browser's device at sign-out, so that its next user gets no notifications."""
    if user and DEVICE_SESSION_KEY in request.session:
        user.devices.filter(pk=request.session[DEVICE_SESSION_KEY]).delete()


def forget_devices_of(sessions: QuerySet[Session]) -> None:
    """Turn push off in the browsers that had these sessions."""
    for session in sessions.filter(player_id__in=Device.objects.values("player")).iterator():
        if number := session.get_decoded().get(DEVICE_SESSION_KEY):
            Device.objects.filter(pk=number, player=session.player_id).delete()


def forget_every_device(player: Player, **_: object) -> None:
    """Delete all the player's devices, when their sessions are ended."""
    player.devices.all().delete()
