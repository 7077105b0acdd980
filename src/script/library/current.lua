-- What the API since version 2 adds to `all_versions.lua`. It is close to plain Lua, and fast.

---@class Natives
---@field adapt fun(original: function, prepare: function): function runs one of Lua's C functions on what `prepare` makes of the arguments
---@field charge fun(instructions: integer)
---@field search fun(kind: string, subject: any, pattern: any, start: any) pays for a pattern's search
---@field metafield fun(subject: table, name: string): any
---@field caught fun(error: any): any
---@field print fun(text: string)
---@field pairs function
---@field next function
---@field table table<string, function>
---@field random function
---@field setmetatable function

---@type Natives, table, table
local host, common, loaded = ...
local string, table, math, coroutine = string, table, math, coroutine
local type, select, error, raw_next, raw_tostring = type, select, error, next, tostring
local adapt, charge, search, metafield, ordered_pairs = host.adapt, host.charge, host.search, host.metafield, host.pairs

local base = { pairs = host.pairs, next = host.next, setmetatable = host.setmetatable }
local libraries = { string = {}, table = host.table, math = { random = host.random }, coroutine = {} }

-- Text with no addresses in it -------------------------------------------------------------------

local numbers, numbered = setmetatable({}, { __mode = "k" }), 0
local has_address = { table = true, ["function"] = true, thread = true, userdata = true }

local function shows_itself(value)
  local kind = type(value)
  return not has_address[kind] or kind == "table" and metafield(value, "__tostring") ~= nil
end

local function show(value)
  if shows_itself(value) then return raw_tostring(value) end
  if not numbers[value] then
    numbered = numbered + 1
    numbers[value] = numbered
  end
  local name = type(value) == "table" and metafield(value, "__name")
  return (type(name) == "string" and name or type(value)) .. ": " .. numbers[value]
end
base.tostring = show

libraries.string.format = adapt(string.format, function(form, ...)
  if type(form) ~= "string" then return form, ... end
  charge(20 + #form)
  local values, place = table.pack(...), 0
  for letter in string.gmatch(form, "%%[^%a%%]*(.?)") do
    if letter == "p" then error("`%p` gives an address, which differs from run to run", 3) end
    if letter ~= "%" then
      place = place + 1
      local value = values[place]
      if letter == "s" and has_address[type(value)] then values[place] = show(value) end
      -- The sign of a NaN depends on the processor.
      if value ~= value then values[place] = math.abs(value) end
    end
  end
  return form, table.unpack(values, 1, values.n)
end)

-- The log ----------------------------------------------------------------------------------------

local MAX_DEPTH, MAX_ENTRIES = 5, 200

---Writes a value as Lua source would, as far as `room.entries` lasts.
---@param open table<table, true> the tables that this one is inside of
local function spell_out(value, depth, open, room)
  if type(value) == "string" then return (string.gsub(string.format("%q", value), "\\\n", "\\n")) end
  if shows_itself(value) then return raw_tostring(value) end
  if type(value) ~= "table" then return type(value) end
  if raw_next(value) == nil then return "{}" end
  if open[value] or depth > MAX_DEPTH then return "{ … }" end

  -- Keys that are tables or functions have no order, so they are left out.
  local entries, is_cut = {}, false
  for key, item in raw_next, value do
    if has_address[type(key)] then is_cut = true else entries[key] = item end
  end
  local parts, next_place = {}, 1
  open[value] = true
  for key, item in ordered_pairs(entries) do
    if room.entries == 0 then
      is_cut = true
      break
    end
    room.entries = room.entries - 1
    local label
    if key == next_place then
      label, next_place = "", next_place + 1
    elseif type(key) == "string" and string.find(key, "^[%a_][%w_]*$") then
      label = key .. " = "
    else
      label = "[" .. spell_out(key, depth, open, room) .. "] = "
    end
    parts[#parts + 1] = label .. spell_out(item, depth + 1, open, room)
  end
  open[value] = nil
  if is_cut then parts[#parts + 1] = "…" end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

function base.print(...)
  local words = table.pack(...)
  for place = 1, words.n do
    local value = words[place]
    words[place] = type(value) == "table" and spell_out(value, 1, {}, { entries = MAX_ENTRIES }) or show(value)
  end
  host.print(table.concat(words, "\t"))
end

local warns = false

function base.warn(...)
  local text = table.concat({ ... }, "", 1, math.max(1, select("#", ...)))
  if select("#", ...) == 1 and string.sub(text, 1, 1) == "@" then
    warns = text == "@on" or warns and text ~= "@off"
  elseif warns then
    host.print("Lua warning: " .. text)
  end
end

-- Coroutines -------------------------------------------------------------------------------------

local function unwrap(thread, ok, ...)
  if ok then return ... end
  local cause = host.caught((...))
  if coroutine.status(thread) == "dead" then
    local closed, later_cause = common.coroutine.close(thread)
    if not closed then cause = later_cause end
  end
  error(cause, 2)
end

function libraries.coroutine.wrap(body)
  local thread = common.coroutine.create(body)
  return function(...) return unwrap(thread, coroutine.resume(thread, ...)) end
end

-- Strings: the work is paid for before it is done ------------------------------------------------

libraries.string.find = adapt(string.find, function(...)
  local subject, pattern, start, plain = ...
  search(plain and "plain" or "find", subject, pattern, start)
  return ...
end)

libraries.string.match = adapt(string.match, function(...)
  search("match", ...)
  return ...
end)

libraries.string.rep = adapt(string.rep, function(...)
  local _, count = ...
  count = count and math.tointeger(count)
  if count and count > 0 then charge(count // 2) end
  return ...
end)

-- Names ------------------------------------------------------------------------------------------

-- Lua looks here for the name of a function that failed under `pcall`.
for name, value in raw_next, base do loaded[name] = value end
for library, functions in raw_next, libraries do
  for name, value in raw_next, functions do loaded[library .. "." .. name] = value end
end

return { base = base, libraries = libraries }
