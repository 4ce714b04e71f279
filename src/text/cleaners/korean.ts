import { strip } from "../whitespace.js";

const DIGITS = "영 일 이 삼 사 오 육 칠 팔 구";
const LETTERS =
  "에이 비 씨 디 이 에프 지 에이치 아이 제이 케이 엘 엠 엔 오 피 큐 알 에스 티 유 브이 더블유 엑스 와이 지";
/** Indexed by a character's value in base 36. */
const READINGS = `${DIGITS} ${LETTERS}`.split(" ");

/** ESPnet's `KoreanCleaner`: each ASCII digit and letter becomes its Hangul name. */
export function clean(text: string): string {
  return strip(text).replace(/[0-9A-Za-z]/g, (character) => READINGS[Number.parseInt(character, 36)]);
}
