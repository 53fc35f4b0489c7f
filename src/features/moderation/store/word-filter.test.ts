import { expect, test } from "vitest";
import { wordFilter } from "./word-filter.ts";

const isRude = wordFilter(["Mr Grumble", "poo", "bananas", "какашка"]);

test("it sees through lookalikes, spacing and padding", () => {
  const rude = `fuck,FUCK you,f u c k,f.u.c.k,fu ck,fück,fuсk,ｆｕｃｋ,fu\u200bck,fuuuck,xXfuckXx,motherfucker,sh1t,5hit,$hit,s_h_i_t,shithead,
    bullshit,shitty,a$$hole,asshole,dumbass,BigDick,dickhead,dick69,b1tch,b i t c h,cunt,pen1s,penis,n1gger,faggot,pornstar,cocksucker,wanker,tits`;
  expect(rude.split(/,\s*/).filter((name) => !isRude(name))).toEqual([]);
});

test("it takes the host's own words in the same way", () => {
  const rude = ["mr grumble", "MrGrumble", "p00", "p o o", "b4nanas", "iambananas", "Какашка"];
  expect(rude.filter((name) => !isRude(name))).toEqual([]);
  expect(["Poonam", "pool", "Mr Green"].filter(isRude)).toEqual([]);
});

test("it lets real names through", () => {
  const names = `Dickens,Cassandra,Dickinson,Dickson,Hancock,Babcock,Hitchcock,Cockburn,Cummings,Titus,Tito,Analise,Ana Lopez,Ana L,Assad,Nasser,Hassan,
    Yoshitaka,Matsushita,Shital,Kshitij,Fukuda,Fukushima,Phuc,Sexton,Essex,Draper,Scunthorpe,Montenegro,Pornchai,Van Dyke,Fagan,Anusha,Nigel,
    Semenov,Kuntz,Arsenio,Bass,Douglass,Chris Hitchens,Alex Sexsmith,José,李明,Иван,player455,ada 455,classic,Peacock,Pissarro,Titania,Janus`;
  expect(names.split(/,\s*/).filter(isRude)).toEqual([]);
});

test("it does not make a rude word of a short name, an initial, a double letter or two names", () => {
  const names = `Kevin Fu,Fu Hao,Ngọc Bích,Bich Tran,Anna L.,Shi Ting,Shi T.,Chin K.,Abo Bakr,anna1,Annal,TitForTat,tit_for_tat,Tiit,Tit-for-Tat 2,
    Hanna L,Joanna Lee,Ana Li,Ani Ta,Ra Ping,Wan King,Wan K.,Chi Nkem,Sue Xu`;
  expect(names.split(/,\s*/).filter(isRude)).toEqual([]);
  expect(
    ["Fuc K.", "sh it", "shiiit", "fck", "Bich fuck", "anal", "tits for tat"].filter((name) => !isRude(name)),
  ).toEqual([]);
});
