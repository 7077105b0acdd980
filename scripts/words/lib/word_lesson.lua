-- Turns a list of pairs into a level, which goes through all of them in rounds.
local MOST_PAIRS = 12
-- The most that a tile can show, and what a longer side is cut down to.
local TILE_CHARACTERS, CUT_CHARACTERS = 60, 40
local MESSAGE_CHARACTERS = 240

---@class Entry
---@field sides string[] As they are written
---@field faces string[] As tiles show them
---@field learnt boolean?

---Cuts a long text short: after a whole clause if it can, and otherwise after a whole word.
---@param text string
---@param most integer
---@param kept integer
---@return string
local function shortened(text, most, kept)
  if #text <= most or (utf8.len(text) or 0) <= most then return text end
  local start = text:sub(1, utf8.offset(text, kept + 1) - 1)
  for _, ending in ipairs({ "^(.+);", "^(.+)；", "^(.+), ", "^(.+)，", "^(.+) " }) do
    local part = start:match(ending)
    if part and #part >= #start // 4 then return part .. "…" end
  end
  return start .. "…"
end

---@param side string
---@return string
local function tidied(side)
  local first = side:find("%S")
  return first and side:match(".*%S", first):gsub("\1", "=") or ""
end

---Each line of the list is `one side = the other side`. Inside a side, an equals sign is written `\=`.
---@param list string
---@return Entry[]
local function read(list)
  local entries = {}
  for line in list:gsub("＝", "="):gsub("　", " "):gsub("\\=", "\1"):gmatch("%S[^\n]*") do
    local sign = line:find("=", 1, true) or 1
    local one, other = tidied(line:sub(1, sign - 1)), tidied(line:sub(sign + 1))
    if one == "" or other == "" then error('write "' .. tidied(line) .. '" as `one side = the other side`', 3) end
    entries[#entries + 1] = {
      sides = { one, other },
      faces = { shortened(one, TILE_CHARACTERS, CUT_CHARACTERS), shortened(other, TILE_CHARACTERS, CUT_CHARACTERS) },
    }
  end
  if #entries == 0 then error("the list is empty", 3) end
  return entries
end

---For each face, the set of faces that it fits.
---@param entries Entry[]
---@return table<string, table<string, boolean>>
local function partners_in(entries)
  local partners = {}
  for _, entry in ipairs(entries) do
    for side, face in ipairs(entry.faces) do
      partners[face] = partners[face] or {}
      partners[face][entry.faces[3 - side]] = true
    end
  end
  return partners
end

---Whether a tile of one entry could be taken for a match of the other: 3 + 4 and 2 + 5 both fit either 7.
---@param entry Entry
---@param round Entry[]
---@param partners table<string, table<string, boolean>>
---@return boolean
local function clashes(entry, round, partners)
  local one, other = partners[entry.faces[1]], partners[entry.faces[2]]
  for _, picked in ipairs(round) do
    local first, second = picked.faces[1], picked.faces[2]
    if one[first] or one[second] or other[first] or other[second] then return true end
  end
  return false
end

---Takes the next round out of `waiting`, at random. Rounds are about equal, so that the last is not tiny.
---@param waiting Entry[]
---@param partners table<string, table<string, boolean>>
---@return Entry[]
local function take_round(waiting, partners)
  local size = math.ceil(#waiting / math.ceil(#waiting / MOST_PAIRS))
  local round = {}
  for _ = 1, 10 * MOST_PAIRS do
    if #round == size then break end
    local index = math.random(#waiting)
    if not clashes(waiting[index], round, partners) then
      round[#round + 1] = waiting[index]
      waiting[index] = waiting[#waiting]
      waiting[#waiting] = nil
    end
  end
  return round
end

---Rows of tiles that are nearly a square, so that each tile is large enough to read. There are at most
---four, so with a lane after the second, every tile lies on an open side.
---@param tiles integer
---@param has_lane boolean
---@return string[]
local function layout_for(tiles, has_lane)
  local cols = 2 * math.ceil(math.sqrt(tiles) / 2)
  local rows = {}
  for placed = 0, tiles - 1, cols do
    if has_lane and #rows == 2 then rows[3] = ("."):rep(cols) end
    local count = math.min(cols, tiles - placed)
    local margin = ("."):rep((cols - count) // 2)
    rows[#rows + 1] = margin .. ("?"):rep(count) .. margin
  end
  return rows
end

---The upper tile of a pair gets the first face, so without the draw one language would gather at the top.
---@param round Entry[]
---@return string[][]
local function faces_for(round)
  local faces = {}
  for kind, entry in ipairs(round) do
    local first = math.random(2)
    faces[kind] = { entry.faces[first], entry.faces[3 - first] }
  end
  return faces
end

local MATCHING = {
  id = "matching",
  name = { en = "Matching", zh = "配对方式" },
  choices = {
    { id = "link", name = { en = "With a link", zh = "需要连线" } },
    { id = "any", name = { en = "Any right pair", zh = "配对即可" } },
  },
}
local PROGRESS = { en = "Learnt", zh = "进度" }

---@param level Level
---@param list string
---@return Level
return function(level, list)
  local waiting = read(list)
  local total, learnt, partners = #waiting, 0, partners_in(waiting)
  local round, is_any_pair = take_round(waiting, partners), false
  local has_rounds = #waiting > 0
  local own_setup, own_start, own_match, own_clear = level.setup, level.on_start, level.on_match, level.on_clear
  level.tiles, level.layout, level.faces = #round, layout_for(2 * #round, false), faces_for(round)
  level.options = level.options or {}
  level.options[#level.options + 1] = MATCHING

  -- Four turns join any two tiles that lie on open sides, so nothing is ever in the way.
  function level.setup(edited, chosen)
    is_any_pair = chosen.matching == "any"
    if is_any_pair then
      edited.layout, edited.max_turns, edited.ring, edited.gravity = layout_for(2 * #round, true), 4, true, "none"
    end
    if own_setup then own_setup(edited, chosen) end
  end

  function level.on_start(game)
    if has_rounds then game:set_counter(PROGRESS, "0 / " .. total) end
    if own_start then own_start(game) end
  end

  -- Seeing the two sides together once more helps them stick.
  function level.on_match(game, match)
    local entry = round[match.kind]
    if own_match then own_match(game, match) end
    if not entry then return end
    local one = shortened(entry.sides[1], MESSAGE_CHARACTERS, MESSAGE_CHARACTERS)
    game:message(one .. " = " .. shortened(entry.sides[2], MESSAGE_CHARACTERS, MESSAGE_CHARACTERS))
    if not entry.learnt then entry.learnt, learnt = true, learnt + 1 end
    if has_rounds then game:set_counter(PROGRESS, learnt .. " / " .. total) end
  end

  function level.on_clear(game)
    if #waiting == 0 then
      if own_clear then own_clear(game) end
      return
    end
    round = take_round(waiting, partners)
    game:deal({ tiles = #round, layout = layout_for(2 * #round, is_any_pair) })
    local faces = faces_for(round)
    for _, tile in ipairs(game:tiles()) do
      game:set_face(tile, table.remove(faces[tile.kind]))
    end
  end
  return level
end
