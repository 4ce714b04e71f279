import fc from "fast-check";

const oneOf = (words: string) => fc.constantFrom(...words.trim().split(/\s+/));

const numberWords = oneOf(`
  o oh zero one two three five six eight nine ten eleven twelve fifteen nineteen twenty forty ninety
  hundred hundred thousand million billion decillion ones sixes tens twenties hundreds millions
  zeroth first second third fifth eighth ninth nineth twelfth thirteenth twentieth hundredth thousandth
  minus negative plus positive dollar dollars cent cents euro pounds per percent and and point point double triple`);
const numberPhrases = fc.constantFrom("and a half", "and  a\thalf", "per cent", "dollars and", "$0.", "¢7");
const figures = fc.oneof(
  fc.stringMatching(/^[$€£¢+-]?[0-9]{1,4}([.,][0-9]{1,3}){0,2}(%|s|st|nd|rd|th|k)?$/),
  oneOf("0 1 1 1s 00 007 1.0 .5 0.05 $0.50 $1 1,2,3 ٣ ١٠.٥ ४२ ０ 𝟙 ½ ² 12345678901234567890 st nd th s"),
);
const words = oneOf(`
  won't can't let's ain't y'all wanna gotta gonna i'ma imma woulda coulda shoulda ma'am Mr Mrs. St dr prof capt gov
  ald gen sen rep pres rev hon asst assoc lt col jr sr esq 'd 's 're 'll 't 've 'm n't been gone done got it is
  hmm mm mhm mmm uh um colour Theatre archaeology flyer constructor __proto__ a half THE`);
const symbols = oneOf(`. . , ' ' ’ - _ % $ ¢ € £ ( ) () [ ] < > ... ! / & + ™ … （ ） ＄ ．`);
const foreign = oneOf("é e\u0301 İ ß ẞ Œ ø Þ ᴭ ǅ ﬁ ΟΔΟΣ Σ नमस्ते 한글 中文 ｶﾞ 😀 𐐀 \u20dd \u200d \u00ad");
const gaps = fc.oneof(
  { weight: 10, arbitrary: fc.constant(" ") },
  { weight: 3, arbitrary: fc.constant("") },
  { weight: 1, arbitrary: fc.constantFrom("  ", "\t", "\n", "\x1c", "\x85", "\xa0", "\u3000", "\ufeff", "-", ", ") },
);

function phraseOf(...parts: fc.Arbitrary<string>[]) {
  const part = fc.tuple(fc.oneof(...parts), gaps);
  return fc.array(part, { maxLength: 12 }).map((pairs) => pairs.flat().join(""));
}

/** Short English-like phrases, dense in the things that Whisper's normalisers treat specially. */
export const phrases = fc.oneof(
  phraseOf(numberWords),
  phraseOf(numberWords, numberWords, numberWords, numberPhrases, figures),
  phraseOf(words, words, words, symbols),
  phraseOf(numberWords, numberPhrases, figures, words, symbols, foreign),
);
