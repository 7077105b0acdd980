-- Turns a list of pairs into a level. Each deal takes up to twelve of them.
local MOST_PAIRS = 12

---Each line of the list is `one side = the other side`.
---@param list string
---@return string[][]
local function read(list)
  local entries = {}
  for line in list:gsub("＝", "="):gsub("　", " "):gmatch("%S[^\n]*") do
    local one, other = line:match("^(.-)%s*=%s*(.-)%s*$")
    if not one or one == "" or other == "" then error('write "' .. line .. '" as `one side = the other side`', 3) end
    entries[#entries + 1] = { one, other }
  end
  if #entries == 0 then error("the list is empty", 3) end
  return entries
end

---Picks entries at random, but no two that share a side: 3 + 4 and 2 + 5 would both fit either 7.
---@param entries string[][]
---@return string[][]
local function pick(entries)
  local picked, shown = {}, {}
  while #entries > 0 and #picked < MOST_PAIRS do
    local entry = table.remove(entries, math.random(#entries))
    if not shown[entry[1]] and not shown[entry[2]] then
      picked[#picked + 1] = entry
      shown[entry[1]], shown[entry[2]] = true, true
    end
  end
  return picked
end

---Rows of tiles that are nearly a square, so that each tile is large enough to read.
---@param tiles integer
---@return string[]
local function layout_for(tiles)
  local cols = 2 * math.ceil(math.sqrt(tiles) / 2)
  local rows = {}
  for placed = 0, tiles - 1, cols do
    local count = math.min(cols, tiles - placed)
    local margin = ("."):rep((cols - count) // 2)
    rows[#rows + 1] = margin .. ("?"):rep(count) .. margin
  end
  return rows
end

---@param level Level
---@param list string
---@return Level
return function(level, list)
  local entries = pick(read(list))
  level.tiles, level.layout = #entries, layout_for(2 * #entries)

  -- The upper tile of a pair gets the first face, so without this one language would gather at the top.
  level.faces = {}
  for kind, entry in ipairs(entries) do
    level.faces[kind] = math.random(2) == 1 and entry or { entry[2], entry[1] }
  end

  -- Seeing the two sides together once more helps them stick.
  function level.on_match(game, match)
    game:message(entries[match.kind][1] .. " = " .. entries[match.kind][2])
  end
  return level
end
