# Programs that read and list files. Each row follows GNU's `--help` and BSD's manual. An option
# that takes a value in one and none in the other is left out, which makes it unknown.
# docs/programs.md explains the keys.

cat:
  operands: reads
  flags: -A -b -e -E -n -s -t -T -u -v --show-all --number --number-nonblank --show-ends
    --squeeze-blank --show-tabs --show-nonprinting
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [passes-input-on, only-reads]

rev:
  operands: reads
  traits: [options-may-end-at-operand, all-options-listed]

md5sum, sha1sum, sha256sum, sha512sum:
  operands: reads
  flags: -b -t -z --binary --text --tag --zero -c -w --check
  never_approved: -c -w --check
  traits: [options-may-end-at-operand, all-options-listed]

shasum:
  operands: reads
  flags: -b -t -z --binary --text --tag --zero -c -w --check
  values: -a --algorithm
  never_approved: -c -w --check
  traits: [options-may-end-at-operand, all-options-listed]

head:
  operands: reads
  flags: -q -v -z --quiet --silent --verbose
  values: -n -c --lines --bytes
  traits: [options-may-end-at-operand, number-is-an-option, all-options-listed]
  effects: [only-reads]

tail:
  operands: reads
  flags: -f -F -q -r -v -z --quiet --silent --retry --verbose
  values: -n -c -s --lines --bytes --pid
  attached_values: --follow
  traits: [options-may-end-at-operand, number-is-an-option, all-options-listed]
  effects: [only-reads]

tac:
  operands: reads
  flags: -b -r --before --regex
  values: -s --separator
  traits: [all-options-listed]
  effects: [passes-input-on]

nl:
  operands: reads
  flags: -p
  values: -b -d -f -h -i -l -n -s -v -w --body-numbering
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [only-reads]

wc:
  operands: reads
  flags: -c -l -m -w -L --bytes --chars --lines --words --max-line-length
  options: {--files0-from: reads}
  never_approved: --files0-from
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [only-reads]

cut:
  operands: reads
  flags: -n -s -w -z --complement --only-delimited
  values: -b -c -d -f --bytes --characters --delimiter --fields --output-delimiter
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [only-reads]

paste:
  operands: reads
  flags: -s -z --serial
  values: -d --delimiters
  traits: [options-may-end-at-operand, all-options-listed]

comm:
  operands: reads
  flags: -1 -2 -3 -i -z --total --check-order --nocheck-order
  values: --output-delimiter
  traits: [options-may-end-at-operand, all-options-listed]

fold:
  operands: reads
  flags: -b -s --bytes --spaces
  values: -w --width
  traits: [options-may-end-at-operand, all-options-listed]

column:
  operands: reads
  flags: -t -x -J --table
  values: -s -c -o -N --separator --output-separator
  traits: [options-may-end-at-operand, all-options-listed]

sort:
  operands: reads
  flags: -b -d -f -g -i -M -h -n -R -r -V -c -C -m -s -u -z --ignore-case --numeric-sort
    --human-numeric-sort --version-sort --reverse --stable --unique
  values: -k --key -t --field-separator -S --sort --compress-program
  options: {-o|--output|-T|--temporary-directory: writes, --random-source|--files0-from: reads}
  never_approved: --files0-from --compress-program
  traits: [all-options-listed]
  effects: [passes-input-on, only-reads]

uniq:
  operands: [reads, writes]
  flags: -c -d -i -u -z --count --repeated --unique --ignore-case
  values: -f -s -w --skip-fields --skip-chars --check-chars
  attached_values: -D
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [passes-input-on]

od:
  operands: reads
  flags: -a -b -c -d -f -i -l -o -s -v -x
  values: -A -j -N -t -S
  attached_values: -w
  traits: [options-may-end-at-operand, all-options-listed]

hexdump, hd:
  operands: reads
  flags: -b -c -C -d -o -v -x
  values: -e -n -s
  options: {-f: reads}
  traits: [options-may-end-at-operand, all-options-listed]

xxd:
  operands: [reads, writes]
  flags: -a -b -C -d -E -e -i -p -ps -r -u
  values: -c -g -l -s -o -n
  traits: [options-may-end-at-operand, all-options-listed, single-dash-options]

strings:
  operands: reads
  flags: -a -f -o
  values: -n -t -e
  traits: [options-may-end-at-operand, all-options-listed]

diff:
  operands: reads
  flags: -q -s -c -u -e -n -y -p -t -T -r -N -i -E -Z -b -w -B -a -d --recursive --brief
    --side-by-side --suppress-common-lines --report-identical-files --new-file --ignore-case
    --ignore-space-change --ignore-all-space --ignore-blank-lines --strip-trailing-cr --text
  values: -U -C -I -x -F -L -W --label --exclude
  attached_values: --unified --context --color
  options: {-X|--from-file|--to-file: reads}
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [searches, only-reads]

cmp:
  operands: [reads, reads, value...]
  flags: -b -l -s --quiet --silent --verbose
  values: -i -n
  traits: [options-may-end-at-operand, all-options-listed]

grep, egrep:
  operands: [expression, reads...]
  flags: &grep-flags -E -F -G -P -i -w -x -z -s -v -V -b -n -H -h -o -q -a -I -r -R -L -l -c -T -Z
    -U --no-group-separator --recursive --dereference-recursive --extended-regexp --fixed-strings
    --basic-regexp --perl-regexp --ignore-case --no-ignore-case --word-regexp --line-regexp
    --null-data --no-messages --invert-match --byte-offset --binary --line-number --line-buffered
    --with-filename --no-filename --only-matching --quiet --silent --text --files-without-match
    --files-with-matches --count --initial-tab --null
  values: &grep-values -m -A -B -C --max-count --after-context --before-context --exclude
    --exclude-dir --label --binary-files --group-separator -d -D --devices --directories
  attached_values: --context --color --colour
  options:
    -e|--regexp: expression
    -f|--file: expression-file
    --include: file-filter
    --exclude-from: reads
  never_approved: -d -D --devices --directories
  traits: [number-is-an-option, all-options-listed]
  effects: [searches, only-reads]
  examples:
    stops: [grep KEY .env]
    passes: [grep .env README.md]

fgrep:
  operands: [expression, reads...]
  flags: *grep-flags
  values: *grep-values
  attached_values: --context --color --colour
  options:
    -e|--regexp: expression
    -f|--file: expression-file
    --include: file-filter
    --exclude-from: reads
  never_approved: -d -D --devices --directories
  traits: [number-is-an-option, all-options-listed]
  effects: [searches]

zgrep:
  operands: [expression, reads...]
  flags: *grep-flags
  values: *grep-values
  attached_values: --context --color --colour
  options:
    -e|--regexp: expression
    -f|--file: expression-file
    --include: file-filter
    --exclude-from: reads
  never_approved: -d -D --devices --directories
  traits: [number-is-an-option, all-options-listed]

rg:
  operands: [expression, reads...]
  flags: -b -s -c -l -F -i -v -n -x -U -I -N -0 -o -P -p -q -S -a -u -H -w -. --binary
    --byte-offset --case-sensitive --column --count --count-matches --crlf --files
    --files-with-matches --files-without-match --fixed-strings --heading --hidden --ignore
    --ignore-case --json --include-zero --invert-match --line-buffered --line-number --line-regexp
    --multiline --max-columns-preview --multiline-dotall --no-config --no-filename --no-heading
    --no-ignore --no-ignore-vcs --no-line-number --no-messages --null --only-matching --passthru
    --pcre2 --pretty --quiet --smart-case --stats --text --trim --type-list --unrestricted
    --vimgrep --with-filename --word-regexp -L -z --follow --search-zip
  values: -t --type -T --type-not -m --max-count -A -B -C --context --after-context
    --before-context -r --replace -j --threads -M --max-columns -E --encoding -d --max-depth
    --max-filesize --sort --sortr --color --colors --engine --context-separator
    --field-context-separator --field-match-separator --path-separator --pre --pre-glob
    --hostname-bin --hyperlink-format --type-add --type-clear
  options:
    -e|--regexp: expression
    -f|--file: expression-file
    -g|--glob|--iglob: file-filter
    --ignore-file: reads
  never_approved: -L -z --follow --search-zip --pre --pre-glob --hostname-bin --hyperlink-format
    --type-add --type-clear
  traits: [all-options-listed]
  effects: [searches, only-reads]

awk:
  operands: [expression, reads...]
  values: -F -v -i
  options: {-f|--file: expression-file, -e: expression}
  never_approved: -f --file -e -i
  traits: [options-may-end-at-operand, all-options-listed]
  reader: in-place

jq:
  operands: [expression, reads...]
  flags: -c -n -e -s -r -j -a -R -C -M -S --compact-output --null-input --exit-status --slurp
    --raw-output --raw-input --join-output --ascii-output --color-output --monochrome-output
    --sort-keys --tab --stream
  values: --indent
  options:
    --arg|--argjson: [value, value]
    --slurpfile|--rawfile: [value, reads]
    -f|--from-file: expression-file
    -L: lists
  never_approved: -f --from-file -L
  traits: [all-options-listed]
  effects: [only-reads]

sed:
  operands: [expression, reads...]
  flags: -n -E -r -s -u -z --quiet --silent --regexp-extended
  values: --line-length
  attached_values: -i --in-place -I
  options: {-e|--expression: expression, -f|--file: expression-file}
  never_approved: -I --line-length
  traits: [all-options-listed]
  reader: in-place

date:
  operands: value
  flags: -u -R --utc
  values: --date -s --set
  attached_values: -I
  options: {-f|--file: reads, -r|--reference: lists}
  never_approved: -f --file -r --reference --date -s --set
  traits: [all-options-listed]

ls:
  operands: lists
  flags: -a -A -b -B -c -C -d -f -F -g -G -h -H -i -k -l -m -n -N -o -p -q -Q -r -R -s -S -t -u -U
    -v -x -X -1 -@ --all --almost-all --directory --full-time --group-directories-first
    --human-readable --si --inode --reverse --recursive --size -L --dereference
  values: --ignore --hide --sort --time --time-style --format
  attached_values: --color --classify
  never_approved: -L --dereference
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [only-reads]

tree:
  operands: lists
  flags: -a -d -f -x -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -i -A -S -n -C -X -J --gitignore
    --prune --noreport --du --si --dirsfirst --filesfirst -l -R --fromfile
  values: -L -I -P --filelimit --charset --sort -H
  options: {-o: writes}
  never_approved: -l -R -H --fromfile
  traits: [values-stand-apart, all-options-listed]
  effects: [only-reads]

stat:
  operands: lists
  flags: -L -x --dereference
  values: -c --format --printf
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [only-reads]

file:
  operands: lists
  flags: -b -i -k -L -h -N -0 --brief --mime --mime-type --mime-encoding --dereference -C -z -Z
    --compile
  values: -F -e -P
  options: {-m|-f|--files-from|--magic-file: reads}
  never_approved: -C -z -Z -m -f --files-from --magic-file -P --compile
  traits: [all-options-listed]

du:
  operands: lists
  flags: -0 -a -b -c -h -H -k -l -m -P -S -s -x --all --apparent-size --bytes --total
    --human-readable --summarize --si -L
  values: -d --max-depth -B -t --exclude
  options: {-X|--exclude-from|--files0-from: reads}
  never_approved: -L --files0-from
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [only-reads]

df:
  operands: lists
  flags: -a -h -H -i -k -l -P --human-readable --total
  traits: [options-may-end-at-operand, all-options-listed]

readlink:
  operands: lists
  flags: -f -e -m -n -q -s -v -z --canonicalize
  traits: [options-may-end-at-operand, all-options-listed]

realpath:
  operands: lists
  flags: -e -m -L -P -q -s -z
  options: {--relative-to|--relative-base: lists}
  traits: [options-may-end-at-operand, all-options-listed]

cd, pushd:
  operands: lists
  flags: -L -P -e
  traits: [all-options-listed]

fd:
  operands: [value, lists...]
  flags: -H -I -s -i -g -F -a -p -u -0 -1 --hidden --no-ignore --glob --full-path --absolute-path
    --ignore-case --case-sensitive --fixed-strings -l -L
  values: -e --extension -t --type -d --max-depth -E --exclude -S --size -c --color
    --changed-within --changed-before --max-results
  options: {--search-path: lists, --base-directory: folder, -x|--exec|-X|--exec-batch: command}
  never_approved: -l -L -x --exec -X --exec-batch
  traits: [all-options-listed]

gsed: {like: sed}

ggrep: {like: grep}

fdfind: {like: fd}

gawk, mawk, nawk: {like: awk}

echo, tr: {effects: [takes-only-text, only-reads]}

printf, basename, dirname, expr, sleep: {effects: [takes-only-text, writes-only-its-files]}

pwd, which, true: {effects: [only-reads]}
