about: sTESTA between Murcia and Berlin, as the EU's GEN6 pilot published it in 2014
rtt-ms: 94
a-to-b: {mbps: 7.11, loss-percent: 0.24}
b-to-a: {mbps: 5.10, loss-percent: 0.04}
# With this much random loss, cubic stays far below the published rates.
congestion: bbr
