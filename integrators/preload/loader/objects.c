#include "objects.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The loader adds the base to these entries, unless the table is read-only. */
static void* tableAddress(const Object* object, const ElfW(Dyn) * entry) {
  const uintptr_t address = entry->d_un.d_ptr;
  return (void*)(address < object->base ? address + object->base : address);
}

int objectRead(const struct dl_phdr_info* info, Object* object) {
  const ElfW(Dyn)* soname = NULL;
  *object = (Object){.path = info->dlpi_name,
                     .soname = "",
                     .base = info->dlpi_addr,
                     .segments = info->dlpi_phdr,
                     .segment_count = info->dlpi_phnum};
  for (int i = 0; i < info->dlpi_phnum; i++) {
    if (info->dlpi_phdr[i].p_type == PT_DYNAMIC)
      object->dynamic = (const void*)(object->base + info->dlpi_phdr[i].p_vaddr);
  }
  Relocations* relocations = object->relocations;
  for (const ElfW(Dyn)* entry = object->dynamic; entry && entry->d_tag != DT_NULL; entry++) {
    switch (entry->d_tag) {
    case DT_SONAME: soname = entry; break;
    case DT_SYMTAB: object->symbols = tableAddress(object, entry); break;
    case DT_STRTAB: object->strings = tableAddress(object, entry); break;
    case DT_GNU_HASH: object->gnu_hash = tableAddress(object, entry); break;
    case DT_HASH: object->sysv_hash = tableAddress(object, entry); break;
    case DT_RELA: relocations[0].items = tableAddress(object, entry); break;
    case DT_RELASZ: relocations[0].count = entry->d_un.d_val / sizeof(ElfW(Rela)); break;
    case DT_JMPREL: relocations[1].items = tableAddress(object, entry); break;
    case DT_PLTRELSZ: relocations[1].count = entry->d_un.d_val / sizeof(ElfW(Rela)); break;
    default: break;
    }
  }
  if (!object->symbols || !object->strings) return 0;
  if (soname) object->soname = object->strings + soname->d_un.d_val;
  return object->gnu_hash || object->sysv_hash;
}

typedef struct {
  const char* name;
  Object* found;
} Search;

static int matchName(struct dl_phdr_info* info, size_t size, void* data) {
  const Search* search = data;
  const char* slash = strrchr(info->dlpi_name, '/');
  (void)size;
  return objectRead(info, search->found) &&
         (!strcmp(search->found->soname, search->name) || !strcmp(info->dlpi_name, search->name) ||
          (slash && !strcmp(slash + 1, search->name)));
}

int objectNamed(const char* needed, Object* object) {
  Search search = {.name = needed, .found = object};
  return dl_iterate_phdr(matchName, &search);
}

static const ElfW(Phdr) * segmentAt(const Object* object, ElfW(Word) type, uintptr_t address) {
  for (int i = 0; i < object->segment_count; i++) {
    const ElfW(Phdr)* segment = &object->segments[i];
    if (segment->p_type == type && address - (object->base + segment->p_vaddr) < segment->p_memsz)
      return segment;
  }
  return NULL;
}

static int defines(const Object* object, uint32_t index, const char* name) {
  const Symbol* symbol = &object->symbols[index];
  return symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
         !strcmp(object->strings + symbol->st_name, name);
}

typedef struct {
  uint32_t bucket_count, first_symbol;
  const uint32_t *buckets, *chain;
} GnuHash;

static GnuHash readGnuHash(const uint32_t* table) {
  const uint32_t* buckets = table + 4 + table[2] * (sizeof(ElfW(Addr)) / sizeof *table);
  return (GnuHash){.bucket_count = table[0],
                   .first_symbol = table[1],
                   .buckets = buckets,
                   .chain = buckets + table[0]};
}

static uint32_t findByGnuHash(const Object* object, const char* name) {
  const GnuHash table = readGnuHash(object->gnu_hash);
  uint32_t hash = 5381;
  for (const char* c = name; *c; c++) hash = hash * 33 + (unsigned char)*c;
  uint32_t index = table.bucket_count ? table.buckets[hash % table.bucket_count] : 0;
  for (; index; index++) {
    const uint32_t entry = table.chain[index - table.first_symbol];
    if ((entry | 1) == (hash | 1) && defines(object, index, name)) return index;
    if (entry & 1) break;
  }
  return 0;
}

static uint32_t findBySysvHash(const Object* object, const char* name) {
  const uint32_t bucket_count = object->sysv_hash[0];
  const uint32_t* buckets = object->sysv_hash + 2;
  uint32_t hash = 0;
  for (const char* c = name; *c; c++) {
    hash = (hash << 4) + (unsigned char)*c;
    hash = (hash ^ (hash & 0xF0000000) >> 24) & 0x0FFFFFFF;
  }
  uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0;
  while (index && !defines(object, index, name)) index = buckets[bucket_count + index];
  return index;
}

Symbol* objectSymbol(const Object* object, const char* name) {
  const uint32_t index =
      object->gnu_hash ? findByGnuHash(object, name) : findBySysvHash(object, name);
  return index ? &object->symbols[index] : NULL;
}

sunTimerCallback objectFunction(const void* object, const char* name) {
  const Symbol* symbol = objectSymbol(object, name);
  return symbol ? symbolAddress(object, symbol) : NULL;
}

size_t objectSymbolCount(const Object* object) {
  if (!object->gnu_hash) return object->sysv_hash[1];
  const GnuHash table = readGnuHash(object->gnu_hash);
  uint32_t last = 0;
  for (uint32_t i = 0; i < table.bucket_count; i++) {
    if (table.buckets[i] > last) last = table.buckets[i];
  }
  if (!last) return table.first_symbol;
  while (!(table.chain[last - table.first_symbol] & 1)) last++;
  return last + 1;
}

static const char* relocatedName(const Object* object, const ElfW(Rela) * relocation) {
  return object->strings + object->symbols[ELF64_R_SYM(relocation->r_info)].st_name;
}

int objectImports(const Object* object, const char* name) {
  for (int table = 0; table < 2; table++) {
    const Relocations* relocations = &object->relocations[table];
    for (size_t i = 0; i < relocations->count; i++) {
      if (!strcmp(relocatedName(object, &relocations->items[i]), name)) return 1;
    }
  }
  return 0;
}

static uintptr_t pageOf(uintptr_t address) { return address & ~((uintptr_t)getpagesize() - 1); }

/* What the loader has left the page with. It protects only whole pages of PT_GNU_RELRO. */
static int protectionAt(const Object* object, uintptr_t address) {
  const ElfW(Phdr)* fixed = segmentAt(object, PT_GNU_RELRO, address);
  if (fixed && address < pageOf(object->base + fixed->p_vaddr + fixed->p_memsz)) return PROT_READ;
  const ElfW(Phdr)* segment = segmentAt(object, PT_LOAD, address);
  const ElfW(Word) flags = segment ? segment->p_flags : 0;
  return (flags & PF_R ? PROT_READ : 0) | (flags & PF_W ? PROT_WRITE : 0) |
         (flags & PF_X ? PROT_EXEC : 0);
}

/* Lets the pages from `first` to `last`, which are of one segment, be written or not. */
static int setWritable(const Object* object, const void* first, const void* last, int writable) {
  const int protection = protectionAt(object, (uintptr_t)first);
  const uintptr_t start = pageOf((uintptr_t)first);
  if (protection & PROT_WRITE) return 1;
  return !mprotect((void*)start, (uintptr_t)last + 1 - start,
                   protection | (writable ? PROT_WRITE : 0));
}

int objectRedirect(const Object* object, const Redirection* items, int count) {
  const Symbol* last = object->symbols;
  for (int i = 0; i < count; i++) {
    if (items[i].symbol > last) last = items[i].symbol;
  }
  if (!setWritable(object, object->symbols, &last->st_value, 1)) return 0;
  for (int i = 0; i < count; i++) {
    const uintptr_t value = (uintptr_t)items[i].to - object->base;
    __atomic_store_n(&items[i].symbol->st_value, value, __ATOMIC_RELEASE);
  }
  setWritable(object, object->symbols, &last->st_value, 0);
  return 1;
}

static int holdsAddress(const ElfW(Rela) * relocation) {
  const unsigned type = ELF64_R_TYPE(relocation->r_info);
#ifdef __x86_64__
  return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64;
#else
  return type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT || type == R_AARCH64_ABS64;
#endif
}

void objectRebind(const Object* object, const Redirection* items, int count) {
  uintptr_t lowest = UINTPTR_MAX, highest = 0;
  for (int i = 0; i < count; i++) {
    if ((uintptr_t)items[i].from < lowest) lowest = (uintptr_t)items[i].from;
    if ((uintptr_t)items[i].from > highest) highest = (uintptr_t)items[i].from;
  }
  for (int table = 0; table < 2; table++) {
    const Relocations* relocations = &object->relocations[table];
    for (size_t r = 0; r < relocations->count; r++) {
      const ElfW(Rela)* relocation = &relocations->items[r];
      sunTimerCallback* slot = (sunTimerCallback*)(object->base + relocation->r_offset);
      if (!holdsAddress(relocation) || (uintptr_t)slot % sizeof *slot) continue;
      if ((uintptr_t)*slot < lowest || (uintptr_t)*slot > highest) continue;
      for (int i = 0; i < count; i++) {
        if (*slot != items[i].from || !setWritable(object, slot, slot, 1)) continue;
        __atomic_store_n(slot, items[i].to, __ATOMIC_RELEASE);
        setWritable(object, slot, slot, 0);
      }
    }
  }
}
