# In the podman lab, this takes the place of the published PostgreSQL image, and reads the same two variables.
FROM localhost/ciconia-base
ENV PATH=/usr/lib/postgresql/15/bin:/usr/bin:/bin PGDATA=/tmp/data
USER postgres
ENTRYPOINT ["sh", "-ec", "initdb -U $POSTGRES_USER --pwfile=$POSTGRES_PASSWORD_FILE --no-sync; echo 'host all all all scram-sha-256' >>$PGDATA/pg_hba.conf; echo CREATE DATABASE $POSTGRES_USER | postgres --single postgres; exec postgres -h '*' -k ''"]
