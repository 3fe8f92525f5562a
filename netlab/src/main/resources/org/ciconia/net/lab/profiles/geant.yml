# The published RTT from B was 155.5 ms. One link has one round trip, so this takes that from A.
about: GEANT between Murcia and Berlin, as the EU's GEN6 pilot published it in 2014
rtt-ms: 122.3
a-to-b:
  mbps: 93.14
  limiter: {kind: punishing, traffic: udp, mbps: 88}
b-to-a: {mbps: 93.18}
congestion: cubic
