# Programs that edit, copy, pack and delete files.
# docs/programs.md explains the keys.

? zcat, bzcat, xzcat, cksum, b2sum, md5, sum, more, most, view, zless, readelf, objdump, open,
  xdg-open, dotenv-linter
:
  operands: reads

pv, envsubst:
  operands: reads
  effects: [passes-input-on]

less:
  operands: reads
  values: -p -x
  options: {-o|-O: writes}

bat:
  operands: reads
  values: -l --language -r --line-range --style --theme --pager

join:
  operands: reads
  values: -1 -2 -a -e -j -o -t -v

fmt, pr:
  operands: reads
  values: -w

expand, unexpand:
  operands: reads
  values: -t

shuf:
  operands: [reads]
  values: -n -i
  options: {-o|--output: writes}

split:
  operands: [reads, value...]
  values: -a -b -l -n -C -t -f
  traits: [unknown-letters-are-flags]
  verbs:
    destroys: [archive]
    within: 3
    usual_verbs: true

csplit:
  operands: [reads, value...]
  values: -a -b -l -n -C -t -f
  traits: [unknown-letters-are-flags]

base64, base32, basenc:
  operands: reads
  flags: --decode
  values: -w -b --wrap
  options: {-o|--output: writes, --input: reads}

iconv:
  operands: reads
  values: -f -t
  options: {-o|--output: writes}

sdiff, diff3, colordiff, vimdiff:
  operands: reads
  flags: --recursive
  values: -U -C -I -x -F -L -W --label --exclude
  options: {-X|--from-file|--to-file: reads}

ag, ack:
  operands: [expression, reads...]
  values: -A -B -C -G -m --ignore

yq:
  operands: [expression, reads...]
  flags: --inplace
  values: -o -p -I
  traits: [unknown-letters-are-flags]
  reader: in-place

openssl:
  operands: value
  options: {-in|-key|-inkey: reads, -out|-keyout: writes}
  traits: [single-dash-options]

gpg, age:
  operands: reads
  values: -r --recipient -u
  options: {-o|--output: writes}

mail, mailx, mutt:
  effects: [sends-files]
  operands: value
  values: -s
  options: {-a|-A: reads}

pbcopy, xclip, wl-copy:
  operands: reads
  values: -selection -sel
  traits: [single-dash-options]

exa, eza:
  operands: lists
  flags: --recursive
  values: -I -w

vi, vim, nvim, ex, ed, nano, pico, emacs, emacsclient, micro, hx, code, subl, gedit, sudoedit:
  operands: edits
  values: -c -u -S --cmd --eval

tee:
  operands: writes
  flags: --append
  effects: [passes-input-on, writes-only-its-files]

sponge:
  operands: writes
  flags: --append

touch:
  operands: writes
  flags: -a -c -m
  values: -d -t --date
  options: {-r|--reference: lists}
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [keeps-content, writes-only-its-files]

truncate:
  operands: writes
  values: -s --size
  options: {-r|--reference: lists}
  effects: [writes-only-its-files]

fallocate:
  operands: writes
  values: -l -o --length --offset

mkdir, mkfifo:
  operands: writes
  flags: -p -v --parents --verbose
  values: -m --mode
  traits: [options-may-end-at-operand, all-options-listed]
  effects: [keeps-content, writes-only-its-files]

dos2unix, unix2dos: {operands: edits}

patch:
  operands: [edits, reads]
  flags: --dry-run --reverse
  values: -p
  options: {-i|--input: reads, -o|--output|-r: writes, -d: folder}
  traits: [unknown-letters-are-flags]
  reader: patch

chmod, chown, chgrp, chattr:
  flags: --recursive
  values: --from
  options: {--reference: lists}
  effects: [keeps-content, writes-only-its-files]
  reader: permissions

setfacl:
  operands: writes
  flags: --recursive
  values: -m -x
  options: {-M: reads}
  effects: [keeps-content]

dd: {reader: dd}

cp, mv:
  flags: &cp-flags -a -f -i -n -p -R -r -T -u -v --recursive --archive --force --verbose
    --no-clobber --no-target-directory --symbolic
  values: -t --target-directory -S --suffix
  never_approved: -S --suffix --symbolic
  traits:
    - options-may-end-at-operand
    - all-options-listed
    - unknown-letters-are-flags
    - last-operand-differs
  effects: [copies, writes-only-its-files]
  reader: copy

ln:
  flags: *cp-flags
  values: -t --target-directory -S --suffix
  never_approved: -S --suffix --symbolic
  traits: [unknown-letters-are-flags, last-operand-differs]
  effects: [copies, writes-only-its-files]
  reader: copy

install:
  flags: -a -f -i -n -p -R -r -T -u -v --recursive --archive --force --verbose --no-clobber
    --no-target-directory --symbolic --directory
  values: -t --target-directory -S --suffix -m --mode -o --owner -g --group
  never_approved: -S --suffix --symbolic -m --mode -o --owner -g --group --directory
  traits: [unknown-letters-are-flags, last-operand-differs]
  effects: [copies]
  reader: copy

rm:
  operands: unlinks
  flags: --recursive --force --dir --no-preserve-root
  traits: [unknown-letters-are-flags]
  reader: remove
  effects: [writes-only-its-files]

rmdir, unlink: {operands: unlinks, effects: [writes-only-its-files]}

trash, trash-put, rimraf:
  operands: unlinks
  reader: remove

shred:
  operands: writes
  values: -n -s --iterations --size
  options: {--random-source: reads}
  reader: shred

find:
  traits: [single-dash-options]
  reader: find

tar:
  flags: --create --append --update --extract --get --list --remove-files
  values: -f --file -C --directory -I --exclude --transform --strip-components
  options: {-T|--files-from|-X|--exclude-from: reads}
  reader: tar
  examples:
    stops: [tar czf a.tgz .env]

zip:
  operands: [writes, reads...]
  values: -x -i -P -b -n -t
  traits: [unknown-letters-are-flags]

unzip:
  operands: [reads, value...]
  values: -x -P
  options: {-d: writes}
  traits: [unknown-letters-are-flags]

7z, 7za, 7zr:
  operands: [value, edits, reads...]
  traits: [unknown-letters-are-flags]

gzip, gunzip, bzip2, bunzip2, xz, unxz, zstd:
  operands: reads
  flags: --stdout --keep --list --test
  values: -S
  options: {-o: writes}
  reader: compress

gcp: {like: cp}

gmv: {like: mv}

grm: {like: rm}

gfind: {like: find}

gtar, bsdtar: {like: tar}

batcat: {like: bat}
