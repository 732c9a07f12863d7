"""What programs do with their arguments, after each program's manual.

A key is a program with its subcommands; `|` separates programs that share a row. A row lists:

    -o=ROLE    an option that takes a value (the role may be empty); `==` takes two
    -i?        an option whose value, if any, is attached
    -v!        an option with which the program runs nothing
    --name     an option with no value, listed so that abbreviations of it are recognised
    ROLE       what the next operand is; `ROLE*` stands for all that remain
    +long      options are whole words after one dash, never bundled letters
    +own       only for a program's own options: they end at the subcommand

Roles:

    read write edit   a file that is read, written, or both
    delete            a file or folder that is removed
    look              a path that is listed or inspected, not opened
    filter            a file-name pattern that picks what a search reads
    upload            a value that names a file to read after @ or <
    mount             a value that may start with a path to share, before a colon
    text              not a file
    script            a pattern or program: the first operand, unless an option gives it
    scriptfile        a file that holds the script
    dir               the folder to work in
    run               the start of a command that this program runs
    code line         shell code: this word, or all the remaining words
    source            code in another language
    program           the file of code that an interpreter runs

shell.files has the programs whose files depend on more than position, such as cp and tar.
"""

_GREP = (
    "script read* -e=script --regexp=script -f=scriptfile --file=scriptfile -m= -A= -B= -C= -d= "
    "-D= --max-count= --context= --after-context= --before-context= --include=filter --exclude= "
    "--exclude-dir= --exclude-from=read --label= --devices= --directories= --binary-files= "
    "--group-separator= --recursive --dereference-recursive"
)
_COPY = (
    "-t= --target-directory= -S= --suffix= --recursive --archive --force --no-target-directory "
    "--symbolic"
)
_DOCKER_RUN = (
    "-v=mount --volume=mount --mount= -e= --env= --env-file=look -p= --publish= --name= -w= "
    "--workdir= -u= --user= --network= --net= --pid= --ipc= --uts= --userns= --cap-add= --device= "
    "-l= --label= --security-opt= --entrypoint= --platform= -m= --memory= --cpus= -h= --hostname= "
    "--cidfile=write"
)
_COMPOSE = "-f=look --file=look -p= --project-name= --profile= --env-file=look"
_GIT_LOG = (
    "-n= -S= -G= -L= -O=read --output=write --author= --grep= --since= --until= --format? "
    "--ext-diff --textconv --no-index --text"
)

WRAPPERS = {
    "sudo": "run -u= -g= -h= -p= -C= -D=dir -R= -T= -U= -r= -t= --user= --group= --host= "
    "--prompt= --chdir=dir --chroot= --close-from= --role= --type= -l! -v! -V! -k -e! --list!",
    "doas": "run -u= -C=",
    "pkexec|run0": "run --user= -u=",
    "env": "run -u= --unset= -C=dir --chdir=dir -S=line --split-string=line -P= -a= --argv0=",
    "command": "run -v! -V!",
    "exec": "run -a=",
    "builtin|nohup|setsid|busybox|toybox|chronic|unbuffer|noglob|nocorrect|fakeroot|winpty": "run",
    "proxychains|proxychains4|torsocks|valgrind|rlwrap|dbus-run-session|cross-env": "run",
    "time": "run -f= --format= -o=write --output=write",
    "timeout|gtimeout": "text run -s= --signal= -k= --kill-after=",
    "nice": "run -n= --adjustment=",
    "ionice": "run -c= -n= -p! --class= --classdata=",
    "chrt|taskset": "text run -p!",
    "stdbuf": "run -i= -o= -e= --input= --output= --error=",
    "caffeinate": "run -t= -w=",
    "chroot": "text run --userspec= --groups=",
    "flock": "text run -w= -E= --timeout= --wait= -c=code --command=code",
    "strace|ltrace": "run -e= -o=write -p= -s= -u= -E= -P=",
    "xvfb-run": "run -n= -s= -e= -f= -p= -w= --server-args= --server-num=",
    "xargs": "run -a=read --arg-file=read -d= --delimiter= -E= -e? -I= -i? -J= -L= -l? -n= -P= "
    "-R= -S= -s= --max-args= --max-procs= --max-chars= --replace?",
    "parallel": "run -j= --jobs= -a=read -n= -N= -I= -S= --colsep=",
    "watch": "line -n= --interval= -d? -q=",
    "eval": "line",
    "trap": "code text* -l! -p!",
    "su|runuser": "text* -c=code --command=code -s= --shell= -g= -G= -u=",
    "script": "write -c=code --command=code",
    "nix-shell": "text* --run=code --command=code -p",
    "uv": "--directory=dir --project=look --cache-dir= --config-file= --color=",
    "uv run|uv tool run|uvx": "run --with= --with-requirements= --with-editable= -p= --python= "
    "--from= --extra= --group= --package= --env-file= --index= --only-group= --no-group= -w=",
    "poetry|pdm|pipenv|hatch|rye|pixi": "-C=dir --directory=dir",
    "poetry run|pdm run|pipenv run|hatch run|rye run|pixi run|bundle exec|rbenv exec": "run",
    "pyenv exec|asdf exec|volta run|yarn exec|yarn dlx|bun x|dotenv run": "run",
    "pipx run": "run --spec= --python=",
    "conda run|mamba run|micromamba run": "run -n= --name= -p= --prefix= --cwd=dir",
    "direnv exec": "text run",
    "dotenv": "run -e= -c= -v=",
    "npx|bunx|pnpx|npm exec|npm x|pnpm exec|pnpm dlx": "run -p= --package= -c=code --call=code",
    "git submodule foreach": "line",
    "git bisect run": "run",
}

SHELLS = "sh|bash|dash|zsh|ksh|ash|mksh|fish|csh|tcsh"

INTERPRETERS = {
    SHELLS: "program -o= -O= --rcfile=read --init-file=read",
    "source|.": "program",
    "python|python2|python3|pypy3": "program -c=source -m=run -W= -X=",
    "node|nodejs": "program -e=source --eval=source -p=source --print=source -r= --require=",
    "ruby": "program -e=source -r= -I= -i? -C=dir",
    "perl": "program -e=source -E=source -I= -M? -m? -i? -F? -0?",
    "php": "program -r=source -d= -f=read",
    "pwsh|powershell": "program +long -c=source -Command=source",
}

FILE_PROGRAMS = {
    # Readers
    "cat|zcat|bzcat|xzcat|rev|md5sum|sha1sum|sha256sum|sha512sum|cksum|b2sum|md5|sum": "read*",
    "more|most|view|zless|pv|envsubst|readelf|objdump|open|xdg-open|dotenv-linter": "read*",
    "less": "read* -o=write -O=write -p= -x=",
    "bat|batcat": "read* -l= --language= -r= --line-range= --style= --theme= --pager=",
    "head|tail": "read* -n= -c= --lines= --bytes= -s= --pid=",
    "tac": "read* -s= --separator=",
    "nl": "read* -b= -d= -f= -h= -i= -l= -n= -s= -v= -w=",
    "wc": "read* --files0-from=read",
    "shasum": "read* -a=",
    "cut": "read* -b= -c= -d= -f= --bytes= --characters= --delimiter= --fields=",
    "paste": "read* -d= --delimiters=",
    "join": "read* -1= -2= -a= -e= -j= -o= -t= -v=",
    "comm": "read*",
    "fold|fmt|pr": "read* -w=",
    "expand|unexpand": "read* -t=",
    "column": "read* -s= -c= -o= -N=",
    "sort": "read* -o=write --output=write -k= --key= -t= --field-separator= -S= -T=write "
    "--temporary-directory=write --files0-from=read --random-source=read --compress-program=",
    "shuf": "read -o=write --output=write -n= -i=",
    "uniq": "read write -f= -s= -w= --skip-fields= --skip-chars= --check-chars=",
    "split|csplit": "read text* -a= -b= -l= -n= -C= -t= -f=",
    "od": "read* -A= -j= -N= -t= -S= -w?",
    "hexdump|hd": "read* -e= -f=read -n= -s=",
    "xxd": "read write -c= -g= -l= -s= -o= -n=",
    "strings": "read* -n= -t= -e=",
    "base64|base32|basenc": "read* -w= -b= --wrap= -o=write --output=write --input=read --decode",
    "iconv": "read* -f= -t= -o=write --output=write",
    "diff|sdiff|diff3|colordiff|vimdiff": "read* -U= -C= -I= -x= -X=read -F= -L= -W= --label= "
    "--exclude= --from-file=read --to-file=read --recursive",
    "cmp": "read read text* -i= -n=",
    "grep|egrep|fgrep|zgrep|ggrep": _GREP,
    "rg": "script read* -e=script --regexp=script -f=scriptfile --file=scriptfile -g=filter "
    "--glob=filter --iglob=filter -t= --type= -T= --type-not= -m= --max-count= -A= -B= -C= "
    "--context= -r= --replace= -j= -M= -E= -d= --max-depth= --sort= --color= --pre= --type-add= "
    "--ignore-file=read --hostname-bin= --context-separator= --field-context-separator= --sortr= "
    "--field-match-separator= --path-separator= --colors= --pre-glob= --type-clear= --engine= "
    "--after-context= --before-context= --max-columns= --max-filesize= --encoding= --threads= "
    "--hyperlink-format= --search-zip",
    "ag|ack": "script read* -A= -B= -C= -G= -m= --ignore=",
    "awk|gawk|mawk|nawk": "script read* -F= -v= -f=scriptfile --file=scriptfile -e=script -i=",
    "jq": "script read* -f=scriptfile --from-file=scriptfile --arg== --argjson== --indent= "
    "--slurpfile==read --rawfile==read -L=look",
    "yq": "script read* -o= -p= -I= --inplace",
    "date": "text* -f=read --file=read -r=look --reference=look -d= --date= -s= --set= -I?",
    "openssl": "text* +long -in=read -key=read -inkey=read -out=write -keyout=write",
    "gpg|age": "read* -o=write --output=write -r= --recipient= -u=",
    "sqlite3": "edit text* +long -cmd= -init=read",
    "mail|mailx|mutt": "text* -a=read -A=read -s=",
    "pbcopy|xclip|wl-copy": "read* +long -selection= -sel=",
    # Listers
    "ls|exa|eza": "look* -I= -w= -T= --ignore= --hide= --recursive --dereference",
    "tree": "look* -L= -I= -P= -o=write -H= --filelimit= --fromfile",
    "stat": "look* -c= --format= --printf=",
    "file": "look* -m=read -f=read --files-from=read --magic-file=read -F= -e= -P= --compile",
    "du": "look* -d= --max-depth= -B= -t= --exclude= -X=read --exclude-from=read "
    "--files0-from=read",
    "df|readlink|realpath|cd|pushd": "look*",
    "fd|fdfind": "text look* -e= --extension= -t= --type= -d= --max-depth= -E= --exclude= -x=run "
    "--exec=run -X=run --exec-batch=run --search-path=look --base-directory=dir",
    # Editors and writers
    "vi|vim|nvim|ex|ed|nano|pico|emacs|emacsclient|micro|hx|code|subl|gedit|sudoedit": "edit* "
    "-c= -u= -S= --cmd= --eval=",
    "sed|gsed": "script read* -e=script --expression=script -f=scriptfile --file=scriptfile -i? "
    "-I? --in-place? -l= --line-length=",
    "tee|sponge": "write* --append",
    "touch": "write* -d= -t= -r=look --date= --reference=look",
    "truncate": "write* -s= --size= -r=look --reference=look",
    "fallocate": "write* -l= -o= --length= --offset=",
    "mkdir|mkfifo": "write* -m= --mode= --parents",
    "dos2unix|unix2dos": "edit*",
    "patch": "edit read -i=read --input=read -o=write --output=write -p= -d=dir -r=write",
    "chmod|chown|chgrp|chattr": "--recursive --reference=look --from=",
    "setfacl": "write* -m= -x= -M=read --recursive",
    "dd": "",
    # Copy, move, delete
    "cp|mv|ln|gcp|gmv": _COPY,
    "install": _COPY + " -m= --mode= -o= --owner= -g= --group= --directory",
    "rm|grm": "delete* --recursive --force --dir --no-preserve-root",
    "rmdir|unlink|trash|trash-put|rimraf": "delete*",
    "shred": "write* -n= -s= --iterations= --size= --random-source=read",
    "find|gfind": "+long",
    # Archives
    "tar|gtar|bsdtar": "-f= --file= -C= --directory= -T=read --files-from=read -X=read -I= "
    "--exclude= --exclude-from=read --create --append --update --extract --get --list "
    "--remove-files --transform= --strip-components=",
    "zip": "write read* -x= -i= -P= -b= -n= -t=",
    "unzip": "read text* -d=write -x= -P=",
    "7z|7za|7zr": "text edit read*",
    "gzip|gunzip|bzip2|bunzip2|xz|unxz|zstd": "read* -S= -o=write --stdout --keep --list --test",
    # Transfers
    "curl": "text* -d=upload --data=upload --data-binary=upload --data-ascii=upload --data-raw= "
    "--data-urlencode=upload --json=upload -F=upload --form=upload --form-string= -H=upload "
    "--header=upload -T=read --upload-file=read -K=read --config=read -o=write --output=write "
    "-D=write --dump-header=write -c=write --cookie-jar=write --trace=write --trace-ascii=write "
    "--stderr=write -b= --cookie= -X= --request= -u= --user= -A= --user-agent= -e= --referer= -m= "
    "--max-time= --connect-timeout= --retry= --retry-delay= -w=upload --write-out=upload -x= "
    "--proxy= -r= -C= -E= --cert= --key= --cacert= --url= --resolve= --connect-to= -U= -y= -Y= -z= "
    "--unix-socket= --output-dir=write --remote-name",
    "wget": "text* -O=write --output-document=write -o=write -a=write -P=write -i=read "
    "--input-file=read --post-file=read --body-file=read --post-data= --header= -U= -T= -t= -e=",
    "http|https|xh": "upload* -o=write --output=write -a= --auth=",
    "scp": "-i= -P= -o= -F= -J= -l= -c= -S=",
    "rsync": "-e= --rsh= --exclude= --include= --filter= -f= --exclude-from=read "
    "--include-from=read --files-from=read --port= --chmod= --chown= --dry-run",
    "aws s3 cp|aws s3 mv|aws s3 sync|gsutil cp|gcloud storage cp|rclone copy|rclone copyto": "",
    "docker cp|podman cp|kubectl cp": "",
    "gh gist create": "read* -d= --desc= -f= --filename=",
    "gh release upload": "text read*",
    # Git
    "git add": "look* --force",
    "git rm": "delete* --cached --dry-run --force",
    "git mv": "",
    "git show|git diff|git diff-tree|git diff-files|git diff-index|git range-diff": _GIT_LOG,
    "git blame|git annotate": "-L= -S=read --contents=read --ignore-revs-file=read --output=write",
    "git cat-file|git hash-object": "--textconv --filters",
    "git log|git shortlog|git whatchanged|git reflog|git rev-list": "look* " + _GIT_LOG,
    "git grep": "script read* -e=script -f=scriptfile -A= -B= -C= -m= -O? --open-files-in-pager? "
    "--no-index --untracked --textconv",
    "git ls-files": "look* -x= -X=read --exclude-from=read",
    "git checkout": "-b= -B= --orphan= --force --ours --theirs --patch --pathspec-from-file=read",
    "git restore": "-s= --source= --staged --worktree --patch --pathspec-from-file=read",
    "git commit": "look* -m= --message= -F=read --file=read -C= -c= -t=read --template=read "
    "--author= --date= --fixup= --squash= --trailer= --cleanup= --reuse-message= -S? -u? "
    "--no-verify --no-verbose --amend --all --pathspec-from-file=read",
}

OTHERS = {
    "git": "+own -C=dir -c= --git-dir=look --work-tree=look --namespace= --config-env= "
    "--exec-path? --no-pager -P -p --paginate --bare --no-optional-locks --literal-pathspecs",
    "git push": "-o= --push-option= --repo= --receive-pack= --exec= --force --force-with-lease? "
    "--force-if-includes --delete --mirror --dry-run --no-verify --no-verbose --prune",
    "git reset": "--hard --soft --mixed --merge --keep --help",
    "git clean": "-e= --exclude= --force --dry-run --interactive",
    "git branch": "-u= --set-upstream-to= --sort= --format= --points-at= --contains= --merged= "
    "--no-merged= --no-contains= --delete --force --move --copy --list --unset-upstream "
    "--edit-description",
    "git switch": "-c= -C= --create= --force-create= --orphan= --force --discard-changes",
    "git stash": "-m= --message= --output=write --ext-diff",
    "git tag": "-m= --message= -F=read -u= --sort= --format= --contains= --points-at= --delete "
    "--force --list",
    "git merge|git pull|git cherry-pick|git revert|git am": "-m= -F=read -s= -X= --no-verify "
    "--no-verify-signatures",
    "git rebase": "-x=code --exec=code --onto= -s= -X= --no-verify",
    "git config": "-f=look --file=look --type= --get --list --unset",
    "git worktree": "-b= -B= --force",
    "docker|podman": "+own -H= --host= -c= --context= --config= -l= --log-level=",
    "docker run|docker create|podman run": _DOCKER_RUN,
    "docker build|podman build|docker buildx build": "look* -t= --tag= -f=look --file=look "
    "--build-arg= --target= --platform= --secret= --ssh= -o= --output= --network= --label= "
    "--progress= --iidfile=write",
    "docker compose|docker-compose": _COMPOSE,
    "kubectl|oc": "-n= --namespace= --context= --kubeconfig= --cluster= --user= -s= --server= -f= "
    "--filename= -l= --selector= -o= --output= -c= --container= --from-file=upload "
    "--from-env-file=read",
    "helm": "-n= --namespace= --kube-context= --kubeconfig= -f= --values= --set=",
    "terraform|tofu|terragrunt": "+long -chdir=dir -var= -var-file= -target=",
    "pulumi": "-C=dir --cwd=dir -s= --stack=",
    "aws": "--profile= --region= --output= --endpoint-url= --query=",
    "gcloud": "--project= --account= --configuration= --zone= --region= --format=",
    "gh": "-R= --repo= -b= --body= -t= --title= --body-file=read --input=read",
    "npm": "--prefix=dir -C=dir -w= --workspace= --registry= --loglevel= --userconfig= --global",
    "pnpm": "-C=dir --dir=dir -F= --filter= --registry= --global",
    "yarn|bun": "--cwd=dir --registry= --global",
    "pip|pip3|uv pip": "-r=look --requirement=look -c=look -e=look -i= --index-url= "
    "--extra-index-url= -f= --find-links= -t=write --target=write --prefix=write --root=write",
    "cargo": "-C=dir --config= -Z= --color= -p= --package= --manifest-path=look --features= "
    "--target-dir=write",
    "go": "+long -C=dir -o=write -run= -tags= -exec= -toolexec= -ldflags= -coverprofile=write",
    "make|gmake": "-C=dir --directory=dir -f=look --file=look -I= -o= -W= -j? -E= --eval=",
    "psql": "-c= --command= -d= --dbname= -h= --host= -p= --port= -U= --username= -f=read "
    "--file=read -o=write -v=",
    "mysql|mariadb": "-e= --execute= -h= --host= -P= -u= --user= -p? -D= --database=",
    "redis-cli": "-h= -p= -a= -n= -u=",
    "ssh": "-i= -p= -l= -o= -F= -J= -L= -R= -D= -b= -c= -E= -W=",
    "systemctl": "-H= -M= -t= -p=",
}

# Before a subcommand, only these leave a command fit for approval: `git -c` can run anything.
HARMLESS_OWN_OPTIONS = "-C --no-pager -P --no-optional-locks -q --quiet --silent --filter -F"

# The exit status of these does not tell whether the command that they ran succeeded.
DETACHING = "xargs parallel setsid fd fdfind"

# What these print can sometimes be told from the line. See shell.output.
TELLING = "tee cat echo printf pwd dirname realpath readlink git which command".split()

ROWS = {
    key: row
    for table in (WRAPPERS, INTERPRETERS, FILE_PROGRAMS, OTHERS)
    for keys, row in table.items()
    for key in keys.split("|")
}
ROWS["uv tool"] = ROWS["git submodule"] = ROWS["git bisect"] = ROWS["docker buildx"] = ""
ROWS["aws s3"] = ROWS["gcloud storage"] = ROWS["gh gist"] = ROWS["gh release"] = ""
