"""Edits a copy of 7.1.1's CVODE in the ways that upstream does between releases."""

import re

from trees import edit


def rewrite(path, pattern, replacement, count=1):
    text, made = re.subn(pattern, replacement, path.read_text(), count=count, flags=re.S)
    assert made, f"{path} has no {pattern}"
    path.write_text(text)


def add_function(tree, definition, before="static int cvStep(CVodeMem cv_mem)\n{"):
    edit(tree / "src/cvode/cvode.c", before, f"{definition}\n\n{before}")


def move_blocks(tree):
    """A rejection, a call of the function and ReInit's zeroing go into functions of their own."""
    main = tree / "src/cvode/cvode.c"
    rewrite(main, r"cv_mem->cv_netf\+\+;\s*\*nflagPtr = PREV_ERR_FAIL;\s*cvRestore\(.*?;",
            "cvFailErrorTest(cv_mem, nflagPtr, saved_t);")
    add_function(tree, "static void cvFailErrorTest(CVodeMem mem, int* flag, sunrealtype t)\n{\n"
                 "  mem->cv_netf++;\n  *flag = PREV_ERR_FAIL;\n  cvRestore(mem, t);\n}")

    rewrite(main, r"cv_mem->cv_f\(cv_mem->cv_tn \+ hg,.*?;", "cvProbeSlope(cv_mem, hg);")
    add_function(tree, "static int cvProbeSlope(CVodeMem cv_mem, sunrealtype h)\n{\n  return "
                 "cv_mem->cv_f(cv_mem->cv_tn + h, cv_mem->cv_y, cv_mem->cv_tempv,\n"
                 "                      cv_mem->cv_user_data);\n}", "int CVodeReInit(void*")

    rewrite(main, r"(int CVodeReInit\(.*?)(  cv_mem->cv_nst += 0;.*?cv_mem->cv_nge += 0;\n)",
            r"static void cvClearCounters(CVodeMem cv_mem)\n{\n\2}\n\n"
            r"\1  cvClearCounters(cv_mem);\n")


def rename_locals(tree):
    """The linear solver interface and the nonlinear system call their structs something else."""
    rewrite(tree / "src/cvode/cvode_ls.c", r"\bcvls_mem\b", "interface", count=0)
    rewrite(tree / "src/cvode/cvode_nls.c", r"\bcv_mem\b", "integrator", count=0)


def rewrap_lines(tree):
    main = tree / "src/cvode/cvode.c"
    edit(main, "    cvPredict(cv_mem);", "    cvPredict(\n      cv_mem);")
    edit(main, "cv_mem->cv_linit(cv_mem)", "cv_mem\n      ->cv_linit( cv_mem )")
    rewrite(main, r"\n  cvCompleteStep\(cv_mem\);\s*", " cvCompleteStep(cv_mem); ")


def add_callback(tree):
    edit(tree / "src/cvode/cvode_impl.h", "  CVRhsFn cv_f;",
         "  int (*cv_novel)(void);\n  CVRhsFn cv_f;")
    edit(tree / "src/cvode/cvode.c", "    cvSet(cv_mem);",
         "    if (cv_mem->cv_novel) { cv_mem->cv_novel(); }\n    cvSet(cv_mem);")


def rename_flag(tree):
    """The local variable that tells why a nonlinear solve failed, which the rules cannot follow."""
    rewrite(tree / "src/cvode/cvode.c", r"\bnflag\b", "outcome", count=0)
