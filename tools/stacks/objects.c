/* Looks addresses up in ELF symbols and DWARF, with libdw. */
#include "objects.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command.h"
#include "folder.h"

typedef struct {
  uint64_t start, end;
  const char* name;
} Symbol;

struct Object {
  char* path;
  struct stat file;
  Dwfl* session;
  Dwfl_Module* module; /* NULL if the file could not be read */
  Dwarf_Addr start;
  Symbol* symbols; /* ascending; libdw's own look-up goes through all of them each time */
  int symbol_count, has_read_symbols;
};

static void openObject(Object* object) {
  /* Unlike libdw's standard search, this one asks no server. */
  static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
  object->session = need(dwfl_begin(&callbacks));
  object->module = dwfl_report_elf(object->session, object->path, object->path, -1, 0, true);
  dwfl_report_end(object->session, NULL, NULL);
  if (object->module)
    dwfl_module_info(object->module, NULL, &object->start, NULL, NULL, NULL, NULL, NULL);
}

Object* findObject(Objects* objects, const char* path) {
  struct stat file = {0};
  if (startsWith(path, "[vdso")) path = "[vdso]"; /* libdw adds the process's id */
  if (*path != '[') stat(path, &file);
  for (int i = 0; i < objects->count; i++) {
    Object* old = objects->items[i];
    if (!strcmp(old->path, path) && old->file.st_ino == file.st_ino &&
        old->file.st_mtime == file.st_mtime)
      return old;
  }
  Object* object = need(calloc(1, sizeof *object));
  object->path = formatted("%s", path);
  object->file = file;
  if (S_ISREG(file.st_mode)) openObject(object);
  objects->items = need(sunTimerGrow(objects->items, objects->count, sizeof(void*)));
  objects->items[objects->count++] = object;
  return object;
}

void freeObjects(Objects* objects) {
  for (int i = 0; i < objects->count; i++) {
    dwfl_end(objects->items[i]->session);
    free(objects->items[i]->symbols);
    free(objects->items[i]->path);
    free(objects->items[i]);
  }
  free(objects->items);
}

const char* objectName(const Object* object) { return lastName(object->path); }

/* Of several names for one function, the plainest comes last: the shortest with the fewest leading
 * underscores. */
static int byStart(const void* left, const void* right) {
  const Symbol *a = left, *b = right;
  if (a->start != b->start) return a->start < b->start ? -1 : 1;
  const int underscores = (int)strspn(b->name, "_") - (int)strspn(a->name, "_");
  return underscores ? underscores : (int)strcspn(b->name, "@") - (int)strcspn(a->name, "@");
}

static void readSymbols(Object* object) {
  if (object->has_read_symbols || !object->module) return;
  object->has_read_symbols = 1;
  const int count = dwfl_module_getsymtab(object->module);
  for (int i = 1; i < count; i++) {
    GElf_Sym entry;
    GElf_Addr start = 0;
    const char* name = dwfl_module_getsym_info(object->module, i, &entry, &start, NULL, NULL, NULL);
    if (!name || !*name || GELF_ST_TYPE(entry.st_info) != STT_FUNC || !entry.st_size) continue;
    if (entry.st_shndx == SHN_UNDEF) continue;
    object->symbols = need(sunTimerGrow(object->symbols, object->symbol_count, sizeof(Symbol)));
    object->symbols[object->symbol_count++] = (Symbol){start, start + entry.st_size, name};
  }
  if (object->symbols)
    qsort(object->symbols, (size_t)object->symbol_count, sizeof(Symbol), byStart);
}

int objectHasSymbol(Object* object, int (*accepts)(const char* symbol)) {
  readSymbols(object);
  for (int i = 0; i < object->symbol_count; i++) {
    if (accepts(object->symbols[i].name)) return 1;
  }
  return 0;
}

const char* symbolAt(Address address) {
  Object* object = address.object;
  readSymbols(object);
  const uint64_t counter = object->start + address.offset;
  int above = 0;
  for (int end = object->symbol_count; above < end;) {
    const int middle = above + (end - above) / 2;
    if (object->symbols[middle].start <= counter) {
      above = middle + 1;
    } else {
      end = middle;
    }
  }
  return above && counter < object->symbols[above - 1].end ? object->symbols[above - 1].name : NULL;
}

/* The compilation unit, or NULL; `counter` gets the address as its DWARF has it. Clang writes no
 * index of addresses, so each unit is asked. */
static Dwarf_Die* unitAt(Address address, Dwarf_Addr* counter) {
  Dwfl_Module* module = address.object->module;
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = NULL; module && (unit = dwfl_module_nextcu(module, unit, &bias));) {
    *counter = address.object->start + address.offset - bias;
    if (dwarf_haspc(unit, *counter) > 0) return unit;
  }
  return NULL;
}

SourceLine sourceLineAt(Address address) {
  SourceLine source = {0};
  Dwarf_Addr counter = 0;
  Dwarf_Die* unit = unitAt(address, &counter);
  Dwarf_Line* line = unit ? dwarf_getsrc_die(unit, counter) : NULL;
  if (line && dwarf_lineno(line, &source.line) == 0 && source.line > 0)
    source.file = dwarf_linesrc(line, NULL, NULL);
  return source;
}

static const char* inlinedSymbol(Dwarf_Die* scope) {
  if (dwarf_tag(scope) != DW_TAG_inlined_subroutine) return NULL;
  const char* file = dwarf_decl_file(scope);
  if (file && strstr(file, "/include/")) return NULL;
  Dwarf_Attribute attribute;
  const char* symbol =
      dwarf_formstring(dwarf_attr_integrate(scope, DW_AT_linkage_name, &attribute));
  return symbol ? symbol : dwarf_diename(scope);
}

typedef struct {
  Dwarf_Addr counter;
  const char** symbols;
  int count, capacity;
} InlinedSearch;

/* Whether a scope inside `outer` holds the address; their functions are added, the innermost first.
 * libdw's dwarf_getscopes reads a whole unit each time, which takes seconds in a large one. */
static int searchScopes(InlinedSearch* search, Dwarf_Die* outer) {
  Dwarf_Die scope;
  for (int end = dwarf_child(outer, &scope); !end; end = dwarf_siblingof(&scope, &scope)) {
    const int tag = dwarf_tag(&scope);
    if ((tag == DW_TAG_namespace || tag == DW_TAG_module) && searchScopes(search, &scope)) return 1;
    const int has_code =
        tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block;
    if (!has_code || dwarf_haspc(&scope, search->counter) <= 0) continue;
    searchScopes(search, &scope);
    const char* symbol = inlinedSymbol(&scope);
    if (symbol && search->count < search->capacity) search->symbols[search->count++] = symbol;
    return 1;
  }
  return 0;
}

int inlinedAt(Address address, const char** symbols, int capacity) {
  InlinedSearch search = {.symbols = symbols, .capacity = capacity};
  Dwarf_Die* unit = unitAt(address, &search.counter);
  if (unit) searchScopes(&search, unit);
  return search.count;
}
