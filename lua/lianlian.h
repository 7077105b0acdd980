/*
** Lua includes this header in each of its source files, which name themselves by a macro such as
** `lvm_c`. It changes a few of the macros that those files use. `src/lib.rs` is the Rust side.
*/

/* Replays of format 1 rely on this: with it, `<=` falls back to `__lt`. */
#if !defined(LUA_COMPAT_5_3)
#error "Lianlian needs Lua built with LUA_COMPAT_5_3"
#endif


/* ---- Arithmetic that is the same on every machine ---- */

double lianlian_pow (double base, double exponent);
double lianlian_number_to_show (double number);

#define luai_numpow(L,a,b)  ((void)L, (b) == 2 ? (a) * (a) : lianlian_pow(a, b))


/* ---- Floats as text, the same on every machine ---- */

/*
** C libraries agree on a finite number in `%e`, `%f` and `%g`. They disagree on infinity, on NaN and
** on `%a`, so `src/floats.rs` writes those.
*/
int lianlian_write_float (char *text, size_t size, const char *format, double number);

#define lianlian_format_float(text,size,format,number) \
  ((number) - (number) == 0 ? snprintf(text, size, format, number) : lianlian_write_float(text, size, format, number))

#undef lua_number2str
#define lua_number2str(text,size,number) \
  lianlian_format_float(text, size, LUA_NUMBER_FMT, lianlian_number_to_show(number))

#undef lua_number2strx
#define lua_number2strx(L,text,size,format,number)  ((void)L, lianlian_write_float(text, size, format, number))

/* On Windows, Lua would read hexadecimal floats with code of its own, which rounds long ones twice. */
#undef lua_strx2number
#define lua_strx2number(text,end)  lua_str2number(text, end)

#if defined(lstrlib_c)

/* `string.format` hands every other conversion to `l_sprintf`, with one value. */
static int lianlian_format (char *text, size_t size, const char *format, ...) {
  int length;
  va_list value;
  va_start(value, format);
  if (strchr("eEfgG", format[strlen(format) - 1]) != NULL) {
    double number = va_arg(value, double);
    length = lianlian_format_float(text, size, format, number);
  }
  else
    length = vsnprintf(text, size, format, value);
  va_end(value);
  return length;
}

#undef l_sprintf
#define l_sprintf(text,size,format,value)  lianlian_format(text, size, format, value)

#endif


/* ---- Noticing that a table has gained a key ---- */

#if defined(lvm_c) || defined(lapi_c)

#include "ldebug.h"
#include "ltable.h"

/* The one bit of a table's flags that Lua does not use. */
#define NO_NEW_KEYS  (1 << 6)

#define note_store(table,slot,value) \
  (((table)->flags & NO_NEW_KEYS) && isempty(slot) && !ttisnil(value) \
    ? (void)((table)->flags &= ~NO_NEW_KEYS) : (void)0)

#define luaH_finishset(L,table,key,slot,value) \
  (note_store(table, slot, value), luaH_finishset(L, table, key, slot, value))
#define luaH_set(L,table,key,value) \
  (note_store(table, luaH_get(table, key), value), luaH_set(L, table, key, value))
#define luaH_setint(L,table,key,value) \
  (note_store(table, luaH_getint(table, key), value), luaH_setint(L, table, key, value))

#endif

#if defined(lapi_c)

int lianlian_take_new_keys (Table *table) {
  int has_new_keys = !(table->flags & NO_NEW_KEYS);
  table->flags |= NO_NEW_KEYS;
  return has_new_keys;
}

#endif


/* ---- Reading and making small tables quickly ---- */

#if defined(lapi_c)
#include "plain.h"
#endif


/* ---- Finding a field without a call ---- */

#if defined(lvm_c)

static inline const TValue *lianlian_get_field (Table *table, TString *key) {
  static const TValue absent = {ABSTKEYCONSTANT};
  const Node *node = gnode(table, lmod(key->hash, sizenode(table)));
  while (!keyisshrstr(node) || keystrval(node) != key) {
    if (gnext(node) == 0)
      return &absent;
    node += gnext(node);
  }
  return gval(node);
}

#define luaH_getshortstr(table,key)  lianlian_get_field(table, key)
#define luaH_getstr(table,key) \
  (l_likely((key)->tt == LUA_VSHRSTR) ? lianlian_get_field(table, key) : luaH_getstr(table, key))

#endif


/* ---- Counting instructions ---- */

#if defined(lvm_c)

/*
** With a count hook set, Lua calls `luaG_traceexec` before every instruction, which more than
** doubles the time of a tight loop. This counts in line, and makes the call only when the count
** has run out. `USES_FUEL` is `MASK_FUEL` in `src/lib.rs`.
*/
#define USES_FUEL  (1 << 7)
#define fuel_of(L)  (**(long long **)((char *)(L) - LUA_EXTRASPACE))

#define luaG_traceexec(L,pc) \
  (l_likely(((L)->hookmask & USES_FUEL) && --fuel_of(L) > 0) ? 1 : luaG_traceexec(L, pc))

/* With no hook for calls, all that is left of this is to say that instructions are counted. */
#define luaG_tracecall(L) \
  (l_likely(!((L)->hookmask & LUA_MASKCALL) && !ci_func((L)->ci)->p->is_vararg) \
    ? ((L)->ci->u.l.trap = 1) : luaG_tracecall(L))

#endif
