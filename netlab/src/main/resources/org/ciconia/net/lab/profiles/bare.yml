about: No delay and no limit, so that what a tunnel or a rule costs shows
a-to-b: {}
b-to-a: {}
congestion: cubic
