# Sample rules. They expect the servers' admin ports to be scraped under the job name "ciconia".
groups:
  - name: ciconia
    rules:
      - alert: InstanceDown
        expr: up{job="ciconia"} == 0
        for: 2m
        annotations: {summary: "{{ $labels.instance }} does not answer. It has ended, or it hangs."}
      - alert: InstanceNotReady
        expr: ciconia_ready == 0
        for: 1m
        annotations: {summary: "{{ $labels.instance }} signs nobody in. Its /health/ready says why."}
      - alert: DatabaseDown
        expr: ciconia_database_up == 0
        for: 30s
        annotations: {summary: "{{ $labels.instance }} cannot write to its database, or its disk is full."}
      - alert: DroppingConnections
        expr: rate(ciconia_connections_dropped_total[5m]) > 0
        for: 5m
        annotations: {summary: "{{ $labels.instance }} has no room for more connections, and drops the heaviest client's."}
      - alert: LoginsFailing
        expr: >
          sum by (idp) (rate(ciconia_logins_total{outcome!~"success|.*cancelled|.*consent-refused"}[10m]))
          / sum by (idp) (rate(ciconia_logins_total[10m])) > 0.1
        for: 10m
        annotations: {summary: "More than a tenth of the logins through {{ $labels.idp }} fail."}
      - alert: MessagesRefused
        expr: sum by (code) (rate(ciconia_refusals_total{code=~"signature-.*|decryption-failed|assertion-unreadable|metadata-.*"}[10m])) > 0.1
        for: 10m
        annotations: {summary: "Messages are refused as {{ $labels.code }}. A partner may have changed its key."}
      - alert: SheddingLogins
        expr: rate(ciconia_logins_shed_total[5m]) > 0
        for: 5m
        annotations: {summary: "{{ $labels.instance }} is past its capacity."}
      - alert: SlowSteps
        expr: histogram_quantile(0.95, sum by (le, instance) (rate(ciconia_step_seconds_bucket[5m]))) > 0.25
        for: 10m
        annotations: {summary: "{{ $labels.instance }} takes more than 250 ms for one step in twenty."}
      - alert: CertificateExpiring
        expr: ciconia_certificate_expiry_timestamp_seconds - time() < 30 * 86400
        annotations: {summary: "A certificate of {{ $labels.party }} ends within 30 days."}
      - alert: MetadataExpiring
        expr: ciconia_metadata_expiry_timestamp_seconds - time() < 43200
        annotations: {summary: "The metadata of {{ $labels.party }} ends within twelve hours."}
      - alert: PeerNotTrusted
        expr: ciconia_peer_trusted == 0
        for: 1m
        annotations: {summary: "{{ $labels.instance }} refuses {{ $labels.party }}. 'ciconia peer check' says why."}
      - alert: TrustListUnreachable
        expr: ciconia_trust_sources_failing > 0
        for: 15m
        annotations: {summary: "A list or OCSP answer for {{ $labels.party }} cannot be renewed. The last good one is in use."}
      - alert: TrustListEnding
        expr: ciconia_trust_expiry_timestamp_seconds - time() < 6 * 3600
        for: 5m
        annotations: {summary: "{{ $labels.party }} will be refused within six hours, unless its list is renewed."}
