# The demo portal. Edit freely, then run "ciconia restart". See docs/settings.md.
ciconia:
  display-name: Citizens' portal, Germany
  country: DE
  database: portal.db
  keys:
    signing: [keys/signing-1.pem]
  parties:
    - name: node-de
      kind: idp
      profile: stork
      country: DE
      level: high
      metadata: [../metadata/node-de-idp.xml]
  services:
    - id: address
      name: Register your address
      description: Tell the city that you have moved here.
      level: substantial
      required: [givenName, surname, dateOfBirth]
      optional: [nationalityCode, eMail]
    - id: library
      name: Join the library
      description: Borrow books and use the reading rooms.
      level: low
      required: [givenName, surname]
      optional: [eMail]
    - id: tax
      name: See your tax account
      description: View what you have paid and what you owe.
      level: high
      required: [givenName, surname, dateOfBirth, nationalityCode]
      optional: [gender]
    - id: cinema
      name: Book a late film
      description: The cinema learns whether you are 18, and not your date of birth.
      level: low
      required: [isAgeOver]
      age-over: [18]
