@param java.time.Instant at
${at.toString().substring(0, 19).replace('T', ' ')} UTC
