-- Kinds that belong together in the default theme.
local KINDS = {
  fruit = { 1, 2, 3, 9, 19, 24, 28 },
  garden = { 4, 7, 12, 14, 20, 22, 27, 33 },
  animals = { 6, 8, 10, 13, 16, 21, 26, 31 },
  sea = { 5, 11, 15, 25, 32, 34 },
  sky = { 18, 29, 35, 36 },
  treats = { 17, 23, 30 },
}

---One list of the kinds in all the named sets, for a level's `tiles`.
---@param ... "fruit"|"garden"|"animals"|"sea"|"sky"|"treats"
---@return integer[]
return function(...)
  local kinds = {}
  for _, name in ipairs({ ... }) do
    for _, kind in ipairs(KINDS[name]) do
      kinds[#kinds + 1] = kind
    end
  end
  return kinds
end
