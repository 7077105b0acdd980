/*
** Reads and makes the small values that a search passes to and from scripts by the million. Lua's own API
** takes a call for each step, and hashes each key anew. `src/plain.rs` is the Rust side, and describes each
** function.
*/

#include "lgc.h"
#include "lmem.h"

#define MOVE_FIELDS  5

typedef struct {
  TString *row, *col;
  TString *move_fields[MOVE_FIELDS];
} Names;

typedef struct {
  enum { P_OTHER, P_NIL, P_INTEGER, P_WORD, P_PLACE, P_PAIR, P_TABLE, P_OBJECT } tag;
  union {
    lua_Integer integers[2];
    struct { const char *start; size_t length; } word;
    Table *table;
  } as;
} Plain;


/* ---- Reading ---- */

static void read_table (Table *table, const Names *names, Plain *out) {
  const TValue *first, *second;
  if (table->metatable != NULL) {
    out->tag = P_OBJECT;
    return;
  }
  first = luaH_getshortstr(table, names->row);
  if (isempty(first)) {
    out->tag = P_PAIR;
    second = first;
    if (table->alimit == 2 && isrealasize(table) && isdummy(table)) {
      first = &table->array[0];
      second = &table->array[1];
    }
  }
  else {
    out->tag = P_PLACE;
    second = luaH_getshortstr(table, names->col);
  }
  if (ttisinteger(first) && ttisinteger(second)) {
    out->as.integers[0] = ivalue(first);
    out->as.integers[1] = ivalue(second);
  }
  else {
    out->tag = P_TABLE;
    out->as.table = table;
  }
}

static inline void read_value (const TValue *value, const Names *names, Plain *out) {
  if (ttisinteger(value)) {
    out->tag = P_INTEGER;
    out->as.integers[0] = ivalue(value);
  }
  else if (ttistable(value))
    read_table(hvalue(value), names, out);
  else if (ttisstring(value)) {
    out->tag = P_WORD;
    out->as.word.start = getstr(tsvalue(value));
    out->as.word.length = tsslen(tsvalue(value));
  }
  else
    out->tag = ttisnil(value) ? P_NIL : P_OTHER;
}

int lianlian_read_stack (lua_State *L, const Names *names, Plain *out, int room) {
  StkId bottom = L->ci->func.p + 1;
  int index, count = cast_int(L->top.p - bottom);
  for (index = 0; index < count && index < room; index++)
    read_value(s2v(bottom + index), names, out + index);
  return count;
}

void lianlian_read_item (Table *list, lua_Integer number, const Names *names, Plain *out) {
  read_value(luaH_getint(list, number), names, out);
}

size_t lianlian_count_entries (Table *table) {
  size_t count = 0;
  unsigned int index, size = luaH_realasize(table);
  for (index = 0; index < size; index++)
    count += !isempty(&table->array[index]);
  for (index = 0; index < cast_uint(sizenode(table)); index++)
    count += !isempty(gval(gnode(table, index)));
  return count;
}

int lianlian_read_move (Table *move, const Names *names, Plain *out) {
  int index, field;
  if (move->alimit != 0)
    return 0;
  for (field = 0; field < MOVE_FIELDS; field++)
    out[field].tag = P_NIL;
  for (index = 0; index < sizenode(move); index++) {
    const Node *node = gnode(move, index);
    if (isempty(gval(node)))
      continue;
    if (!keyisshrstr(node))
      return 0;
    for (field = 0; keystrval(node) != names->move_fields[field]; field++)
      if (field == MOVE_FIELDS - 1)
        return 0;
    read_value(gval(node), names, out + field);
  }
  return 1;
}


/* ---- Making ---- */

/* The table is on the stack before its nodes are allocated, since that may collect garbage. */
static Table *push_copy (lua_State *L, const Table *shape) {
  int size = sizenode(shape), index;
  Node *nodes;
  Table *table = luaH_new(L);
  sethvalue2s(L, L->top.p, table);
  L->top.p++;
  nodes = luaM_newvector(L, size, Node);
  for (index = 0; index < size; index++)
    nodes[index] = shape->node[index];
  table->node = nodes;
  table->lsizenode = shape->lsizenode;
  table->lastfree = nodes + (shape->lastfree - shape->node);
  return table;
}

void lianlian_push_record (lua_State *L, const Table *shape, const lua_Integer *values) {
  Table *table = push_copy(L, shape);
  int index;
  for (index = 0; index < sizenode(table); index++) {
    TValue *slot = gval(gnode(table, index));
    val_(slot).i = values[ivalue(slot)];
  }
  luaC_checkGC(L);
}

void lianlian_pack_record (lua_State *L, const Table *shape) {
  Table *table = push_copy(L, shape);
  StkId values = L->top.p - 1 - sizenode(table);
  int index;
  for (index = 0; index < sizenode(table); index++) {
    TValue *slot = gval(gnode(table, index));
    const TValue *value = s2v(values + ivalue(slot));
    setobj2t(L, slot, value);
    luaC_barrierback(L, obj2gco(table), value);
  }
  sethvalue2s(L, values, table);
  L->top.p = values + 1;
  luaC_checkGC(L);
}
