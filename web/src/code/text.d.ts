// Files that esbuild builds in as text.
declare module "*.css" {
  const text: string;
  export default text;
}
declare module "*.lua" {
  const text: string;
  export default text;
}
declare module "*.md" {
  const text: string;
  export default text;
}
