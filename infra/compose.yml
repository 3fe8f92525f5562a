# One country: Apache, two instances of its node, a portal, PostgreSQL, and Keycloak as the national IdP.
# After `mvn package`: docker compose -f infra/compose.yml up, and open https://localhost:8400
name: ciconia

x-ports: &ports
  PORTAL_PORT: "8400"
  NODE_PORT: "8420"

x-node: &node
  image: ciconia/peps-proxy
  build: {context: ../peps-proxy/target, dockerfile: ../../infra/containers/Containerfile, args: {PROGRAM: peps-proxy}}
  environment: *ports
  volumes: ["node:/data"]
  restart: on-failure
  depends_on:
    prepare: {condition: service_completed_successfully}
    postgres: {condition: service_started}

x-cli: &cli
  image: ciconia/cli
  build: {context: ../cli/target, dockerfile: ../../infra/containers/Containerfile, args: {PROGRAM: cli}}
  healthcheck: {disable: true}

services:
  prepare:
    <<: *cli
    entrypoint: [sh, /infra/containers/prepare.sh]
    environment: *ports
    # No other container gets the volume with the authority's key.
    volumes: [".:/infra:ro", "authority:/out/authority", "node:/out/node", "portal:/out/portal", "idp:/out/idp", "apache:/out/apache", "password:/out/postgres"]

  postgres:
    image: docker.io/library/postgres:17
    environment: {POSTGRES_USER: ciconia, POSTGRES_PASSWORD_FILE: /secret/password}
    volumes: ["password:/secret:ro", "database:/var/lib/postgresql/data"]
    depends_on:
      prepare: {condition: service_completed_successfully}

  # The name of an instance's audit chain must outlast its container.
  node-1: {<<: *node, hostname: node-1}
  node-2: {<<: *node, hostname: node-2, build: !reset null, pull_policy: never}

  portal:
    image: ciconia/sp-portal
    build: {context: ../sp-portal/target, dockerfile: ../../infra/containers/Containerfile, args: {PROGRAM: sp-portal}}
    environment: *ports
    volumes: ["portal:/data"]
    # Its first start fails until the node serves its metadata.
    restart: on-failure
    depends_on: [node-1]

  idp:
    image: quay.io/keycloak/keycloak:26.7.3
    command: [start, --import-realm, --db=dev-file, --cache=local, --http-enabled=true, "--hostname=https://localhost:8440"]
    volumes: ["keycloak:/opt/keycloak/data", "idp:/opt/keycloak/data/import:ro"]
    # Its realm takes the node's keys from the node's metadata.
    depends_on: [node-1]

  register:
    <<: *cli
    build: !reset null
    pull_policy: never
    entrypoint: [bash, /infra/containers/register.sh]
    volumes: [".:/infra:ro", "node:/data:ro"]
    # The admin port listens on node-1's loopback only.
    network_mode: service:node-1
    depends_on:
      node-1: {condition: service_healthy}
      portal: {condition: service_started}
      idp: {condition: service_started}

  apache:
    image: ciconia/apache
    build: {context: apache, dockerfile: Containerfile}
    environment: *ports
    volumes: ["apache:/data:ro"]
    ports: ["127.0.0.1:8400:8400", "127.0.0.1:8420:8420", "127.0.0.1:8440:8440", "[::1]:8400:8400", "[::1]:8420:8420", "[::1]:8440:8440"]
    depends_on: [node-1, node-2, portal, idp]

networks:
  default:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd00:c1c0::/64"}, {subnet: 10.213.84.0/24}]

volumes: {authority: {}, node: {}, portal: {}, idp: {}, keycloak: {}, apache: {}, password: {}, database: {}}
