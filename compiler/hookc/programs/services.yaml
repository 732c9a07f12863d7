# Other services' CLIs.
# docs/programs.md explains the keys.

systemctl:
  values: -H -M -t -p
  verbs:
    destroys: [stop|disable|mask nginx*|haproxy*|traefik*|caddy*|envoy*|apache2*|httpd*]
    within: 3

flyctl: {like: fly}

mc, mcli, azcopy, s3cmd, s5cmd, b2:
  verbs:
    destroys:
      - mirror --remove|--overwrite
      - sync --delete|--delete-destination|--delete-removed
      - admin service stop
    spares: [alias]
    within: 4
    usual_verbs: true

borg, restic, kopia, velero, duplicity, pgbackrest:
  verbs:
    destroys: [compact|recreate|break-lock|expire, unlock --remove-all]
    within: 3
    usual_verbs: true

vault, bao, op, doppler, bw, infisical, consul, nomad, etcdctl:
  prints_secrets: [kv get, read, print token, item get --reveal, get password|item, secrets get|download]
  verbs:
    destroys: [auth|secrets|audit disable, operator seal|rekey]
    spares: [run, configure]
    within: 4
    usual_verbs: true
  examples:
    stops: [vault kv destroy a]

? kafka-topics, kafka-acls, kafka-configs, kafka-consumer-groups, kafka-delete-records,
  kafka-reassign-partitions, kafka-delegation-tokens, kafka-share-groups, kafka-streams-groups
:
  verbs:
    destroys:
      - --delete|--delete-offsets|--remove|--delete-config|--offset-json-file
      - --reset-offsets --execute
    within: 0

fastly:
  verbs:
    destroys: [activate|deactivate, compute publish]
    within: 4
    usual_verbs: true

deck, kong:
  verbs:
    destroys: [sync, stop|quit]
    within: 2
    usual_verbs: true

flipt, ldcli, unleash:
  verbs:
    destroys: [archive]
    within: 3
    usual_verbs: true

stripe, square, braintree:
  verbs:
    destroys: [refunds create, cancel|void|void_invoice]
    within: 3
    usual_verbs: true

service:
  verbs:
    destroys: [stop|disable|mask nginx*|haproxy*|traefik*|caddy*|envoy*|apache2*|httpd*]
    within: 3

? wrangler, doctl, hcloud, linode-cli, scw, oci, ibmcloud, openstack, heroku, fly, vercel,
  netlify, railway, firebase, supabase, neonctl, pscale, turso, atlas, bq, cbt, databricks,
  apigeecli, rpk, nats, rabbitmqctl, rabbitmqadmin, pulsar-admin, confluent, algolia, meilisearch,
  curator_cli, flarectl, cli53, circleci, jenkins-cli, gitlab-runner, buildkite, newrelic, pd,
  splunk, datadog-ci, dog, grafana-cli, sentry-cli, influx, auth0, twilio, sendgrid, jf, jfrog
:
  verbs:
    within: 4
    usual_verbs: true
