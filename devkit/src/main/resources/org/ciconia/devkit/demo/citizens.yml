# Invented citizens: none of these people exists.
# The mock's form is filled in for the first one who reaches the level asked.
- {country: ES, username: carmen, password: carmen-demo, level: low, givenName: Carmen, surname: Ibáñez Soler, dateOfBirth: 2001-11-23, gender: Female, nationalityCode: ES}
- {country: ES, username: lucia, password: lucia-demo, level: substantial, givenName: Lucía, surname: Castañeda Ruiz, dateOfBirth: 1984-03-09, gender: Female, nationalityCode: ES, eMail: lucia@example.org}
- {country: ES, username: mateo, password: mateo-demo, level: high, givenName: Mateo, surname: Peña Vidal, dateOfBirth: 1969-07-30, gender: Male, nationalityCode: ES, eMail: mateo@example.org}
- {country: DE, username: jonas, password: jonas-demo, level: low, givenName: Jonas, surname: Weißkirch, dateOfBirth: 1999-01-17, gender: Male, nationalityCode: DE}
- {country: DE, username: greta, password: greta-demo, level: substantial, givenName: Greta, surname: Köhlbrand, dateOfBirth: 1978-05-21, gender: Female, nationalityCode: DE, eMail: greta@example.org}
- {country: DE, username: ilse, password: ilse-demo, level: high, givenName: Ilse, surname: Brückenau, dateOfBirth: 1955-12-02, gender: Female, nationalityCode: DE, eMail: ilse@example.org}
- {country: EL, username: eleni, password: eleni-demo, level: low, givenName: Eleni | Ελένη, surname: Vlachaki | Βλαχάκη, dateOfBirth: 2003-04-06, gender: Female, nationalityCode: EL}
- {country: EL, username: nikos, password: nikos-demo, level: substantial, givenName: Nikos | Νίκος, surname: Papadopoulos | Παπαδόπουλος, dateOfBirth: 1990-09-14, gender: Male, nationalityCode: EL, eMail: nikos@example.org}
- {country: EL, username: sofia, password: sofia-demo, level: high, givenName: Sofia | Σοφία, surname: Pelargou | Πελαργού, dateOfBirth: 1972-02-29, gender: Female, nationalityCode: EL, eMail: sofia@example.org}
# An invented company, and two representatives: Irene acts for the company, and Pablo for Carmen.
- {country: ES, username: nidos, password: nidos-demo, level: substantial, LegalPersonIdentifier: B00000000, LegalName: Nidos Inventados SL, VATRegistrationNumber: ESB00000000}
- {country: ES, username: irene, password: irene-demo, level: high, actsFor: nidos, givenName: Irene, surname: Olmedo Sanz, dateOfBirth: 1975-10-04, gender: Female, nationalityCode: ES}
- {country: ES, username: pablo, password: pablo-demo, level: substantial, actsFor: carmen, givenName: Pablo, surname: Ibáñez Roca, dateOfBirth: 1970-06-18, gender: Male, nationalityCode: ES}
