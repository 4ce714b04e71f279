/** How a Git LFS pointer starts. A checkout without LFS leaves one in place of each large file. */
export const LFS_OPENING = "version https://git-lfs.";

export const IS_LFS_POINTER = "is a Git LFS pointer, not the file. Run `git lfs pull`, or check out with `lfs: true`.";
