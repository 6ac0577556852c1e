// Tells the server this device's time zone. A player's own setting overrides it.

const COOKIE_MAX_AGE = 365 * 24 * 60 * 60;
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

if (timeZone) document.cookie = `time_zone=${timeZone}; path=/; max-age=${COOKIE_MAX_AGE}; samesite=lax`;
