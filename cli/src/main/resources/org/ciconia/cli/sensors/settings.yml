# The sensors server. docs/sensors.md and docs/sensor-devices.md explain each setting.
sensors:
  # HTTP, for readers, agents and the operator's commands. Other machines should reach it through an https proxy.
  port: 9100
  # CoAP over DTLS, for motes. Write "::" as the address to accept them from other machines.
  coap:
    addresses: ["::1", "127.0.0.1"]
    port: 5684
