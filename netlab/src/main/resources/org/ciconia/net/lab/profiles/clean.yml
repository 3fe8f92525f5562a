about: A link with no fault
rtt-ms: 10
a-to-b: {mbps: 10}
b-to-a: {mbps: 10}
congestion: cubic
