"""What hookc finds in a makefile, against what GNU make runs."""

import pytest

from support.markers import compare

OTHER = "\nother:\n\ttouch other.ran\n"
# name: (the makefile, the line, and what hookc also finds because it cannot tell)
CASES = {
    "unset prefix": ("a:\n\t$(Q)touch a.ran", "make a"),
    "prefix by if": ("Q = $(if $(V),,@)\na:\n\t$(Q)touch a.ran", "make"),
    "prefix in a missing file": ("-include config.mk\na:\n\t$(Q)touch a.ran", "make"),
    "unset word": ("a:\n\t$(PRE) touch$(X) $(FLAGS) a.ran", "make"),
    "one letter": ("T = touch\na:\n\t$T a.ran", "make"),
    "call": ("t = touch $(1).ran $(2).ran\na:\n\t$(call t,x,y)", "make"),
    "define": ("define t\n@cd sub\n@touch $1.ran\nendef\na:\n\t$(call t,x)", "make"),
    "foreach": ("a:\n\t$(foreach n,x y,touch $(n).ran;)", "make"),
    "eval": ("define r\n$(1):\n\ttouch $$@.ran\nendef\n$(foreach n,x y,$(eval $(call r,$(n))))", "make y"),
    "shell at once": ("X := $(shell touch x.ran)\nY = $(shell touch y.ran)\nZ != touch z.ran\na:", "make -n"),
    "shell in a recipe": ("a:\n\t@: $(shell touch a.ran)", "make"),
    "shell when exported": ("export X = $(shell touch x.ran)\na:\n\t@true", "make"),
    "found program": ("T := $(shell command -v touch)\na:\n\t$(T) a.ran", "make"),
    "substitution": ("D = x y\na: $(D:%=c-%)\nc-%:\n\ttouch $*.ran", "make"),
    "suffix": ("D = x.c\na: $(D:.c=.o)\nx.o:\n\ttouch $(basename $@).ran", "make"),
    "addprefix": ("a: $(addprefix c-,x y)\nc-x c-z:\n\ttouch $@.ran\nc-y:", "make"),
    "filter": ("L = x y\na: $(filter-out x,$(L))\nx y:\n\ttouch $@.ran", "make"),
    "static pattern": ("c-x c-y: c-%: d-%\n\ttouch $*.ran\nd-x d-y:\n\ttouch $@.ran", "make c-y"),
    "computed name": ("C_x = touch x.ran\nr-%:\n\t$(C_$*)", "make r-x"),
    "of a target": ("C = true\na: C = touch a.ran\na: b\nb:\n\t$(C)", "make a"),
    "of another target": ("C = true\na: C = touch a.ran\na: b\nb:\n\t$(C)", "make b"),
    "of a pattern": ("x-%: C := touch x.ran\nx-1:\n\t$(C)", "make x-1"),
    "both arms": ("ifdef CI\nC = touch y.ran\nelse\nC = touch n.ran\nendif\na:\n\t$(C)", "make", "y"),
    "first arm": ("ifndef A\nC = touch y.ran\nelse\nC = true\nendif\na:\n\t$(C)", "make"),
    "known arm": ("V ?= 0\na:\nifeq ($(V),1)\n\ttouch 1.ran\nelse ifeq ($(V),2)\n\ttouch 2.ran\nelse\n\ttouch 0.ran\nendif", "make V=2"),
    "from the line": ("V ?= 0\na:\n\ttouch $(V).ran", "V=3 make"),
    "override": ("override V = 1\nW = 1\na:\n\ttouch $(V)$(W).ran", "make V=2 W=2"),
    "appended": ("C = touch\nC += a.ran\na:\n\t$(C)", "make"),
    "recipe prefix": (".RECIPEPREFIX = >\na:\n> touch a.ran\n.RECIPEPREFIX =", "make"),
    "default rule": (".DEFAULT:\n\ttouch $@.ran", "make unknown"),
    "any target": ("%:\n\ttouch $@.ran\nMakefile: ;", "make unknown"),
    "default goal": ("a:\n.DEFAULT_GOAL := b\nb:\n\ttouch b.ran", "make"),
    "named file": ("a:\n\ttouch a.ran", "make --makefile=sub/more.mk"),
    "included": ("include $(dir $(lastword $(MAKEFILE_LIST)))sub/more.mk", "make"),
    "include folder": ("include more.mk", "make -I sub"),
    "remade include": ("a:\n-include gen.mk\ngen.mk:\n\ttouch gen.ran", "make -n"),
    "plus under -n": ("a:\n\t+touch a.ran\n\ttouch b.ran", "make -n"),
    "make under -n": ("a:\n\t$(MAKE) other && touch a.ran", "make --dry-run"),
    "passed down": ("a:\n\t$(MAKE) b\nb:\n\ttouch $(N).ran", "make N=x"),
    "double colon": ("a::\n\ttouch 1.ran\na:: | b ; touch 2.ran\nb:\n\ttouch b.ran", "make"),
    "one shell": (".ONESHELL:\na:\n\tcd sub\n\ttouch a.ran", "make"),
    "second expansion": (".SECONDEXPANSION:\nN_a = b\na: $$(N_$$@)\nb:\n\ttouch b.ran", "make"),
    "exported": ("export N = x\na:\n\ttouch $$N.ran", "make"),
    "eval option": ("", "make --eval 'a: ; touch a.ran' a"),
    "comment": ("a: b # other\nb: ## c: d=1\n\ttouch b.ran # c", "make"),
    "unknown needs": ("a: $(shell printf c-x)\nc-x:\n\ttouch x.ran", "make", "other"),
    "unknown ending": ("a: c-$(shell printf x)\nc-x c-y:\n\ttouch $@.ran", "make", "c-y"),
    "found files": ("a: $(shell find . -name '*.mk')\n\ttouch a.ran", "make"),
    "names itself": ("a:\n\ttouch a.ran\n\ttest -n '$(N)' || $(MAKE) a N=$(N)x", "make"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_against_make(project, name):
    makefile, line, *doubtful = CASES[name]
    files = {"Makefile": makefile + OTHER, "sub/more.mk": "more:\n\ttouch more.ran\n"}
    ran = compare(project, "make", files, line, *doubtful)
    assert bool(ran) == (name != "of another target")
