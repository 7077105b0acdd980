-- What the standard library is in every version of the API: the same in every run, and with no work
-- that the instruction count misses. Each version adds functions of its own. Returns the metatable of
-- strings, a function that makes one script's globals, and the parts that a version may build on.
--
-- Originals are called as fields (`string.rep`), which keeps their names in error messages.

local host = ...
local string, table, math, coroutine, utf8 = string, table, math, coroutine, utf8
local type, select, error, raw_next = type, select, error, next
local charge, caught = host.charge, host.caught
local raw = _G
local getmetatable = getmetatable

local function copy(from)
  local to = {}
  for key, value in raw_next, from do to[key] = value end
  return to
end

local function bad_argument(place, name, wanted, value)
  error(string.format("bad argument #%d to '%s' (%s expected, got %s)", place, name, wanted, type(value)), 3)
end

local function integer(value, place, name)
  return value ~= nil and math.tointeger(value) or bad_argument(place, name, "integer", value)
end

local base = {
  _VERSION = _VERSION, assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs,
  rawequal = rawequal, rawget = rawget, rawlen = rawlen, rawset = rawset, select = select,
  tonumber = tonumber, type = type,
}
local libraries = {
  string = copy(string), table = copy(table), math = copy(math), coroutine = copy(coroutine), utf8 = utf8,
}

-- Errors: an overrun cannot be caught ------------------------------------------------------------

local function settle(ok, ...)
  if ok then return ok, ... end
  return ok, caught((...))
end

function base.pcall(...) return settle(raw.pcall(...)) end

function base.xpcall(body, handler, ...)
  if type(handler) ~= "function" then bad_argument(2, "xpcall", "function", handler) end
  -- The handler runs once the stack has unwound, because until then Lua may not be counting.
  local function finish(ok, ...)
    if ok then return ok, ... end
    local _, answer = base.pcall(handler, ...)
    return ok, answer
  end
  return finish(base.pcall(body, ...))
end

function libraries.coroutine.create(body)
  charge(100)
  return coroutine.create(body)
end

function libraries.coroutine.resume(...) return settle(coroutine.resume(...)) end

function libraries.coroutine.close(thread)
  charge(1)
  return settle(coroutine.close(thread))
end

-- Strings: the work is paid for before it is done ------------------------------------------------

local search = host.search

function libraries.string.gmatch(subject, pattern, start)
  search("gmatch", subject, pattern, start)
  local step, ended = string.gmatch(subject, pattern, start), false
  local function note(first, ...)
    ended = first == nil
    return first, ...
  end
  return function()
    if not ended then return note(step()) end
  end
end

function libraries.string.gsub(subject, pattern, replacement, count)
  search("gsub", subject, pattern)
  if type(replacement) == "string" then
    -- Each match reads the whole replacement, even one that comes to nothing.
    if #replacement > 16 then charge(#replacement // 16 * select(2, string.gsub(subject, pattern, "", count))) end
  elseif type(replacement) == "function" then
    -- A library function passed as it is would run with no instruction counted.
    local replace = replacement
    replacement = function(...) return (replace(...)) end
  elseif type(replacement) == "table" then
    local lookup = replacement
    replacement = function(key) return lookup[key] end
  end
  return string.gsub(subject, pattern, replacement, count)
end

libraries.string.dump = nil

-- Tables: loops are written in Lua, where they are counted ---------------------------------------

function libraries.table.insert(list, ...)
  if type(list) ~= "table" then bad_argument(1, "insert", "table", list) end
  local count, last = select("#", ...), #list + 1
  if count == 1 then
    list[last] = ...
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
  local place, value = ...
  place = integer(place, 2, "insert")
  if place < 1 or place > last then error("bad argument #2 to 'insert' (position out of bounds)", 2) end
  for index = last, place + 1, -1 do list[index] = list[index - 1] end
  list[place] = value
end

function libraries.table.remove(list, place)
  if type(list) ~= "table" then bad_argument(1, "remove", "table", list) end
  local last = #list
  place = place == nil and last or integer(place, 2, "remove")
  if place ~= last and (place < 1 or place - 1 > last) then
    error("bad argument #2 to 'remove' (position out of bounds)", 2)
  end
  local value = list[place]
  for index = place, last - 1 do list[index] = list[index + 1] end
  list[place > last and place or last] = nil
  return value
end

function libraries.table.move(from, first, last, place, to)
  if to == nil then to = from end
  if type(from) ~= "table" then bad_argument(1, "move", "table", from) end
  if type(to) ~= "table" then bad_argument(5, "move", "table", to) end
  first, last, place = integer(first, 2, "move"), integer(last, 3, "move"), integer(place, 4, "move")
  local shift = place - first
  if place > first then
    for index = last, first, -1 do to[index + shift] = from[index] end
  else
    for index = first, last do to[index + shift] = from[index] end
  end
  return to
end

-- A plain copy of a list that has a metatable, whose `__len` and `__index` may do anything.
local function plain(list, first, last)
  if type(list) ~= "table" or getmetatable(list) == nil then return list, first, last end
  first, last = first or 1, last or #list
  return libraries.table.move(list, first, last, 1, {}), 1, last < first and 0 or last - first + 1
end

function libraries.table.concat(list, separator, first, last)
  list, first, last = plain(list, first, last)
  return table.concat(list, separator, first, last)
end

function libraries.table.unpack(list, first, last)
  return table.unpack(plain(list, first, last))
end

-- Numbers ----------------------------------------------------------------------------------------

for name, portable in raw_next, host.math do libraries.math[name] = portable end
-- The game has seeded the generator, but calling this first is a common habit.
function libraries.math.randomseed() end
for _, name in ipairs { "pow", "cosh", "sinh", "tanh", "log10", "frexp", "ldexp" } do libraries.math[name] = nil end

-- One script's globals ---------------------------------------------------------------------------

local strings = getmetatable("")
strings.__metatable = false

local LOADING = {}

---@class Version what one version of the API adds
---@field base table<string, function>
---@field libraries table<string, table<string, function>>

---@param version Version
---@param compile fun(path: string, globals: table): function
local function make_globals(version, compile)
  local globals, modules = copy(base), {}
  for name, library in raw_next, libraries do globals[name] = copy(library) end
  for name, value in raw_next, version.base do globals[name] = value end
  for library, functions in raw_next, version.libraries do
    for name, value in raw_next, functions do globals[library][name] = value end
  end
  globals._G = globals
  function globals.require(name)
    if type(name) ~= "string" then bad_argument(1, "require", "string", name) end
    local path = host.module_path(name)
    if modules[path] == LOADING then error("the module `" .. path .. "` requires itself", 2) end
    if modules[path] == nil then
      local body = compile(path, globals)
      modules[path] = LOADING
      local value = body(name)
      modules[path] = value == nil or value
    end
    return modules[path]
  end
  return globals
end

return strings, make_globals, {
  table = libraries.table, coroutine = libraries.coroutine, bad_argument = bad_argument, integer = integer,
}
