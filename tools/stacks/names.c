/* Undoes what C++ and Fortran compilers make of names. */
#include "names.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "texts.h"

/* From the C++ run-time library, whose header is not for C. */
char* __cxa_demangle(const char* symbol, char* buffer, size_t* size, int* status);

/* What follows the bracket that closes the one at `text`. */
static const char* afterBrackets(const char* text) {
  const char open = *text;
  const char close = strchr("()<>[]{}", open)[1];
  for (int depth = 0; *text; text++) {
    depth += (*text == open) - (*text == close);
    if (!depth) return text + 1;
  }
  return text;
}

/* The length of an operator's name at `text`, such as "operator()" or "operator new"; or 0. */
static size_t operatorLength(const char* text) {
  if (startsWith(text, "operator()")) return strlen("operator()");
  if (!startsWith(text, "operator")) return 0;
  const size_t word = strlen("operator");
  if (text[word] == ' ') return strcspn(text, "(<");
  const size_t signs = strspn(text + word, "+-*/%^&|~!=<>,[]");
  return signs ? word + signs : 0;
}

/* Keeps the qualified name of "TYPE scope<ARGUMENTS>::name(PARAMETERS) const". */
static char* withoutSignature(const char* text) {
  char* name = formatted("%s", "");
  while (*text) {
    const size_t length = operatorLength(text);
    if (length) {
      append(&name, "%.*s", (int)length, text);
      text += length + startsWith(text + length, " <");
    } else if (startsWith(text, "(anonymous namespace)::")) {
      text = afterBrackets(text) + strlen("::");
    } else if (strchr("(<[{", *text)) {
      if (startsWith(text, "{lambda")) append(&name, "lambda");
      const int is_parameters = *text == '(';
      text = afterBrackets(text);
      while (is_parameters && (startsWith(text, " const") || startsWith(text, " &")))
        text += 1 + strcspn(text + 1, " :");
    } else if (*text == ' ') {
      if (text[1]) *name = '\0'; /* that was the type of the result */
      text++;
    } else {
      append(&name, "%c", *text++);
    }
  }
  return name;
}

static char* cxxName(const char* symbol) {
  char* text = startsWith(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
  if (!text) return NULL;
  char* name = withoutSignature(text);
  free(text);
  return name;
}

static int isLowerCase(const char* text) { return !strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); }

static char* moduleProcedure(const char* symbol) {
  /* Of GNU, Intel and LLVM: what comes before, between and after the two names. */
  static const char* const forms[][3] = {{"__", "_MOD_", ""}, {"", "_mp_", "_"}, {"_QM", "P", ""}};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    if (!startsWith(symbol, forms[i][0])) continue;
    const char *module = symbol + strlen(forms[i][0]), *between = strstr(module, forms[i][1]);
    if (!between) continue;
    const char* procedure = between + strlen(forms[i][1]);
    const int length = (int)strlen(procedure) - (int)strlen(forms[i][2]);
    if (length > 0 && isLowerCase(procedure) && !strcmp(procedure + length, forms[i][2]))
      return formatted("%.*s::%.*s", (int)(between - module), module, length, procedure);
  }
  return NULL;
}

static char* externalProcedure(const char* symbol) {
  const size_t length = strlen(symbol);
  if (!strcmp(symbol, "MAIN__")) return formatted("(main program)");
  if (length < 2 || *symbol == '_' || symbol[length - 1] != '_' || !isLowerCase(symbol))
    return NULL;
  return formatted("%.*s", (int)length - 1, symbol);
}

char* plainName(const char* symbol) {
  /* A dot begins a suffix such as .constprop.0, and @ a version. */
  char* bare = formatted("%.*s", *symbol ? 1 + (int)strcspn(symbol + 1, ".@") : 0, symbol);
  char* name = cxxName(bare);
  if (!name) name = moduleProcedure(bare);
  if (!name) name = externalProcedure(bare);
  if (!name) return bare;
  free(bare);
  return name;
}
