# The demo's sensors server. Edit freely, then run "ciconia restart sensors". See docs/sensors.md.
sensors:
  simulate: true
  time-zone: Europe/Athens
