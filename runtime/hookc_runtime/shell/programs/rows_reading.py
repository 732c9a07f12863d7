"""The programs that `safe-commands` approves, in the notation of table.py.

Each row follows GNU's `--help` and BSD's manual. An option that takes a value in one and none in
the other is left out, which makes it unknown.
"""

_GREP = (
    "+exact +count script read* [EFGPiwxzsvVbnHhoqaIrRLlcTZU] -e=script --regexp=script "
    "-f=scriptfile --file=scriptfile -m= -A= -B= -C= --max-count= --context? --after-context= "
    "--before-context= --include=filter --exclude= --exclude-dir= --exclude-from=read --label= "
    "--binary-files= --group-separator= --no-group-separator --recursive --dereference-recursive "
    "--extended-regexp --fixed-strings --basic-regexp --perl-regexp --ignore-case --no-ignore-case "
    "--word-regexp --line-regexp --null-data --no-messages --invert-match --byte-offset --binary "
    "--line-number --line-buffered --with-filename --no-filename --only-matching --quiet --silent "
    "--text --files-without-match --files-with-matches --count --initial-tab --null --color? "
    "--colour? +unsafe -d= -D= --devices= --directories="
)
_RIPGREP = (
    "+exact script read* [bsclFivnxUIN0oPpqSauHw.] -e=script --regexp=script -f=scriptfile "
    "--file=scriptfile -g=filter --glob=filter --iglob=filter -t= --type= -T= --type-not= -m= "
    "--max-count= -A= -B= -C= --context= --after-context= --before-context= -r= --replace= -j= "
    "--threads= -M= --max-columns= -E= --encoding= -d= --max-depth= --max-filesize= --sort= "
    "--sortr= --color= --colors= --engine= --context-separator= --field-context-separator= "
    "--field-match-separator= --path-separator= --ignore-file=read --binary --byte-offset "
    "--case-sensitive --column --count --count-matches --crlf --files --files-with-matches "
    "--files-without-match --fixed-strings --heading --hidden --ignore --ignore-case --json "
    "--include-zero --invert-match --line-buffered --line-number --line-regexp --multiline "
    "--max-columns-preview --multiline-dotall --no-config --no-filename --no-heading --no-ignore "
    "--no-ignore-vcs --no-line-number --no-messages --null --only-matching --passthru --pcre2 "
    "--pretty --quiet --smart-case --stats --text --trim --type-list --unrestricted --vimgrep "
    "--with-filename --word-regexp +unsafe [Lz] --follow --search-zip --pre= --pre-glob= "
    "--hostname-bin= --hyperlink-format= --type-add= --type-clear="
)
_DIGEST = "+exact +bsd read* [btz] --binary --text --tag --zero +unsafe [cw] --check"

READING = {
    "cat": "+exact +bsd read* [AbeEnstTuv] --show-all --number --number-nonblank --show-ends "
    "--squeeze-blank --show-tabs --show-nonprinting",
    "rev": "+exact +bsd read*",
    "md5sum|sha1sum|sha256sum|sha512sum": _DIGEST,
    "shasum": "-a= --algorithm= " + _DIGEST,
    "head": "+exact +bsd +count read* [qvz] -n= -c= --lines= --bytes= --quiet --silent --verbose",
    "tail": "+exact +bsd +count read* [fFqrvz] -n= -c= -s= --lines= --bytes= --follow? --pid= "
    "--quiet --silent --retry --verbose",
    "tac": "+exact read* [br] -s= --separator= --before --regex",
    "nl": "+exact +bsd read* [p] -b= -d= -f= -h= -i= -l= -n= -s= -v= -w= --body-numbering=",
    "wc": "+exact +bsd read* [clmwL] --bytes --chars --lines --words --max-line-length "
    "+unsafe --files0-from=read",
    "cut": "+exact +bsd read* [nswz] -b= -c= -d= -f= --bytes= --characters= --delimiter= --fields= "
    "--complement --only-delimited --output-delimiter=",
    "paste": "+exact +bsd read* [sz] -d= --delimiters= --serial",
    "comm": "+exact +bsd read* [123iz] --total --check-order --nocheck-order --output-delimiter=",
    "fold": "+exact +bsd read* [bs] -w= --width= --bytes --spaces",
    "column": "+exact +bsd read* [txJ] -s= -c= -o= -N= --table --separator= --output-separator=",
    "sort": "+exact read* [bdfgiMhnRrVcCmsuz] -k= --key= -t= --field-separator= -S= --sort= "
    "--ignore-case --numeric-sort --human-numeric-sort --version-sort --reverse --stable --unique "
    "-o=write --output=write -T=write --temporary-directory=write --random-source=read "
    "+unsafe --files0-from=read --compress-program=",
    "uniq": "+exact +bsd read write [cdiuz] -D? -f= -s= -w= --count --repeated --unique "
    "--ignore-case --skip-fields= --skip-chars= --check-chars=",
    "od": "+exact +bsd read* [abcdfilosvx] -A= -j= -N= -t= -S= -w?",
    "hexdump|hd": "+exact +bsd read* [bcCdovx] -e= -f=read -n= -s=",
    "xxd": "+exact +bsd +long read write -a -b -C -d -E -e -i -p -ps -r -u -c= -g= -l= -s= -o= -n=",
    "strings": "+exact +bsd read* [afo] -n= -t= -e=",
    "diff": "+exact +bsd read* [qscuenyptTrNiEZbwBad] -U= -C= -I= -x= -X=read -F= -L= -W= --label= "
    "--exclude= --from-file=read --to-file=read --recursive --brief --unified? --context? --color? "
    "--side-by-side --suppress-common-lines --report-identical-files --new-file --ignore-case "
    "--ignore-space-change --ignore-all-space --ignore-blank-lines --strip-trailing-cr --text",
    "cmp": "+exact +bsd read read text* [bls] -i= -n= --quiet --silent --verbose",
    "grep|egrep|fgrep|zgrep|ggrep": _GREP,
    "rg": _RIPGREP,
    "awk|gawk|mawk|nawk": "+exact +bsd script read* -F= -v= "
    "+unsafe -f=scriptfile --file=scriptfile -e=script -i=",
    "jq": "+exact script read* [cnesrjaRCMS] --arg== --argjson== --indent= --slurpfile==read "
    "--rawfile==read --compact-output --null-input --exit-status --slurp --raw-output --raw-input "
    "--join-output --ascii-output --color-output --monochrome-output --sort-keys --tab --stream "
    "+unsafe -f=scriptfile --from-file=scriptfile -L=look",
    "sed|gsed": "+exact script read* [nErsuz] -e=script --expression=script --quiet --silent "
    "--regexp-extended -i? --in-place? -f=scriptfile --file=scriptfile +unsafe -I? --line-length=",
    "date": "+exact text* [uR] --utc -I? "
    "+unsafe -f=read --file=read -r=look --reference=look --date= -s= --set=",
    "ls": "+exact +bsd look* [aAbBcCdfFgGhHiklmnNopqQrRsStuUvxX1@] --all --almost-all --color? "
    "--classify? --directory --full-time --group-directories-first --human-readable --si --inode "
    "--ignore= --hide= --reverse --recursive --size --sort= --time= --time-style= --format= "
    "+unsafe [L] --dereference",
    "tree": "+exact +apart look* [adfxqNQpugshDFvtcUriASnCXJ] -L= -I= -P= -o=write --filelimit= "
    "--gitignore --prune --noreport --du --si --dirsfirst --filesfirst --charset= --sort= "
    "+unsafe [lR] -H= --fromfile",
    "stat": "+exact +bsd look* [Lx] -c= --format= --printf= --dereference",
    "file": "+exact look* [bikLhN0] -F= -e= --brief --mime --mime-type --mime-encoding "
    "--dereference +unsafe [CzZ] -m=read -f=read --files-from=read --magic-file=read -P= --compile",
    "du": "+exact +bsd look* [0abchHklmPSsx] -d= --max-depth= -B= -t= --exclude= -X=read --all "
    "--exclude-from=read --apparent-size --bytes --total --human-readable --summarize --si "
    "+unsafe [L] --files0-from=read",
    "df": "+exact +bsd look* [ahHiklP] --human-readable --total",
    "readlink": "+exact +bsd look* [femnqsvz] --canonicalize",
    "realpath": "+exact +bsd look* [emLPqsz] --relative-to=look --relative-base=look",
    "cd|pushd": "+exact look* [LPe]",
    "fd|fdfind": "+exact text look* [HIsigFapu01] -e= --extension= -t= --type= -d= --max-depth= "
    "-E= --exclude= -S= --size= -c= --color= --changed-within= --changed-before= --max-results= "
    "--hidden --no-ignore --glob --full-path --absolute-path --ignore-case --case-sensitive "
    "--fixed-strings --search-path=look --base-directory=dir "
    "+unsafe [lL] -x=run --exec=run -X=run --exec-batch=run",
}
