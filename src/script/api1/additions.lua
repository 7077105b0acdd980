-- What API 1 adds to `library/all_versions.lua`. Stored replays depend on all that it does, down to the
-- wording of its errors and the instructions that it takes, so it never changes.
--
-- Originals are called as fields (`string.rep`), which keeps their names in error messages.

local host, common, keys_after = ...
local string, table, math, coroutine = string, table, math, coroutine
local type, error, rawget = type, error, rawget
local charge, caught, metafield, search = host.charge, host.caught, host.metafield, host.search
local raw = _G
local getmetatable, setmetatable = getmetatable, setmetatable
local bad_argument, integer = common.bad_argument, common.integer

local base = {}
local libraries = { string = {}, table = {}, coroutine = {} }

-- Ordered traversal ------------------------------------------------------------------------------

function base.pairs(subject)
  if type(subject) ~= "table" then bad_argument(1, "pairs", "table", subject) end
  if getmetatable(subject) ~= nil and metafield(subject, "__pairs") then return raw.pairs(subject) end
  local keys, place = keys_after(subject), 0
  return function()
    while true do
      place = place + 1
      local key = keys[place]
      if key == nil then return nil end
      local value = rawget(subject, key)
      if value ~= nil then return key, value end
    end
  end, subject, nil
end

-- Where `next` has got to in each table, so that a loop sorts its keys only once.
local walks = setmetatable({}, { __mode = "k" })

function base.next(subject, previous)
  if type(subject) ~= "table" then bad_argument(1, "next", "table", subject) end
  local walk = walks[subject]
  if previous == nil or not walk or walk.keys[walk.place] ~= previous then
    walk = { keys = keys_after(subject, previous), place = 0 }
    walks[subject] = walk
  end
  while true do
    walk.place = walk.place + 1
    local key = walk.keys[walk.place]
    if key == nil then
      walks[subject] = nil
      return nil
    end
    local value = rawget(subject, key)
    if value ~= nil then return key, value end
  end
end

-- Text with no addresses in it -------------------------------------------------------------------

local numbers, numbered = setmetatable({}, { __mode = "k" }), 0
local has_address = { table = true, ["function"] = true, thread = true, userdata = true }

local function show(value)
  local kind = type(value)
  if kind == "number" and value ~= value then return "nan" end
  if not has_address[kind] or kind == "table" and metafield(value, "__tostring") then
    return raw.tostring(value)
  end
  if not numbers[value] then
    numbered = numbered + 1
    numbers[value] = numbered
  end
  return kind .. ": " .. numbers[value]
end
base.tostring = show

function base.print(...)
  local words = table.pack(...)
  for place = 1, words.n do words[place] = show(words[place]) end
  host.print(table.concat(words, "\t"))
end

function libraries.string.format(form, ...)
  local values, place = table.pack(...), 0
  if type(form) == "string" then
    charge(40 + #form)
    for letter in string.gmatch(form, "%%[^%a%%]*(.?)") do
      if letter == "p" then error("`%p` gives an address, which differs from run to run", 2) end
      if letter ~= "%" then place = place + 1 end
      if letter == "s" and place <= values.n then values[place] = show(values[place]) end
    end
  end
  return string.format(form, table.unpack(values, 1, values.n))
end

-- Metatables and coroutines ----------------------------------------------------------------------

function base.setmetatable(subject, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("`__gc` and `__mode` depend on when memory is collected, which differs from run to run", 2)
  end
  return raw.setmetatable(subject, meta)
end

local function unwrap(ok, ...)
  if ok then return ... end
  error(caught((...)), 0)
end

function libraries.coroutine.wrap(body)
  local thread = common.coroutine.create(body)
  return function(...) return unwrap(coroutine.resume(thread, ...)) end
end

-- Strings and tables -----------------------------------------------------------------------------

function libraries.string.find(subject, pattern, start, plain)
  search(plain and "plain" or "find", subject, pattern, start)
  return string.find(subject, pattern, start, plain)
end

function libraries.string.match(subject, pattern, start)
  search("match", subject, pattern, start)
  return string.match(subject, pattern, start)
end

function libraries.string.rep(text, count, separator)
  count = integer(count, 2, "rep")
  if count > 0 then charge(count // 2) end
  return string.rep(text, count, separator)
end

local function less(one, other) return one < other end

-- A merge sort: it is stable, and picks no pivots at random.
function libraries.table.sort(list, before)
  if type(list) ~= "table" then bad_argument(1, "sort", "table", list) end
  if before ~= nil and type(before) ~= "function" then bad_argument(2, "sort", "function", before) end
  before = before or less
  local count, from, to, width = #list, {}, {}, 1
  for index = 1, count do from[index] = list[index] end
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, stop = start, start + width, math.min(start + 2 * width - 1, count)
      local middle = right
      for index = start, stop do
        if right <= stop and (left == middle or before(from[right], from[left])) then
          to[index], right = from[right], right + 1
        else
          to[index], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for index = 1, count do list[index] = from[index] end
end

return { base = base, libraries = libraries }
