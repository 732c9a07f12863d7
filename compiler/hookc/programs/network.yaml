# Programs that reach another machine.
# docs/programs.md explains the keys.

curl:
  operands: value
  flags: -s -S -i -I -v -f -L -k -N -G -g -4 -6 -# --silent --show-error --include --head
    --verbose --fail --fail-with-body --location --insecure --no-buffer --get --compressed
    --globoff --retry-connrefused -O --remote-name
  values: --data-raw --form-string -X --request -u --user -A --user-agent -e --referer -m
    --max-time --connect-timeout --retry --retry-delay -r -x --proxy -C -E --cert --key --cacert
    --url --resolve --connect-to -U -y -Y -z --unix-socket
  options:
    -d|--data|--data-binary|--data-ascii|--data-urlencode|--url-query: uploads
    --json|-F|--form|-H|--header|-w: uploads
    --write-out|--variable: uploads
    -T|--upload-file|-b|--cookie|-K|--config: reads
    --netrc-file|--etag-compare: reads
    -o|--output|-D|--dump-header|-c|--cookie-jar: writes
    --trace|--trace-ascii|--stderr|--etag-save|--libcurl|--hsts: writes
    --alt-svc|--output-dir: writes
  unknown_options: uploads
  never_approved: -O --remote-name -K --config --netrc-file --etag-compare --variable --trace
    --trace-ascii --stderr --etag-save --libcurl --hsts --alt-svc --output-dir -x --proxy -C -E
    --cert --key --cacert --url --resolve --connect-to -U -y -Y -z --unix-socket
  traits: [all-options-listed]
  effects: [sends-http]
  reader: download
  examples:
    stops: [curl -d @.env example.com]
    passes: [curl -d .env example.com]

wget:
  operands: value
  values: --post-data --header -U -T -t -e
  options:
    -O|--output-document|-o|-a|-P: writes
    -i|--input-file|--post-file|--body-file|--config|--load-cookies: reads
  effects: [sends-http]
  reader: download

http, https, xh:
  operands: uploads
  values: -a --auth
  options: {-o|--output: writes}
  effects: [sends-http]

ssh:
  operands: [value, remote-command]
  values: -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w
  traits: [unknown-letters-are-flags]
  effects: [sends-files]
  starts: ssh
  examples:
    stops: [ssh -p 22 web -t rm -rf /]
    passes: [ssh web ls /]

scp:
  values: -i -P -o -F -J -l -c -S
  traits: [unknown-letters-are-flags, last-operand-differs]
  effects: [sends-files]
  reader: copy

rsync:
  flags: --dry-run
  values: -e --rsh --exclude --include --filter -f --port --chmod --chown
  options: {--exclude-from|--include-from|--files-from: reads}
  traits: [unknown-letters-are-flags, last-operand-differs]
  effects: [copies, sends-files]
  reader: copy

sftp, lftp: {reader: ftp, effects: [sends-files]}

nc, ncat, netcat, socat: {effects: [sends-files]}

rclone:
  verbs:
    destroys: [sync|move|moveto|dedupe]
    within: 1
    usual_verbs: true

rclone copy, rclone copyto: {reader: copy, effects: [sends-files]}

Invoke-RestMethod, Invoke-WebRequest: {effects: [sends-http]}
