---
# The parties that the load generator plays.
ciconia:
  trust:
    countries:
      - {country: DE, anchors: [peer.pem]}
  parties:
    - {name: de, kind: peer, profile: eidas, country: DE, metadata: [peer.xml]}
    - {name: idp, kind: idp, metadata: [idp.xml]}
