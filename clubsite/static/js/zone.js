// Offers this device's time zone at the first run.
const zones = document.querySelector("[data-guess-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones.value === "UTC" && [...zones.options].some(({ value }) => value === ownZone))
  zones.value = ownZone;
