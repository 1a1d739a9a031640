//! What a row's label claims that it is.

use crate::table::Text;

/// What a row's label says that it is of the other rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Sum,
    Mean,
    Deviation,
}

/// These may stand before or after a group's name: "East total", "东部小计".
const AFFIXES: [(Claim, &[&str]); 3] = [
    (
        Claim::Sum,
        &[
            "total", "totals", "subtotal", "sum", "合计", "总计", "小计", "总和", "共计", "汇总",
            "合計", "總計", "小計",
        ],
    ),
    (
        Claim::Mean,
        &["mean", "average", "avg", "平均", "平均值", "平均数", "均值"],
    ),
    (Claim::Deviation, &["deviation", "stdev", "sd", "标准差"]),
];
const WHOLES: [&str; 6] = ["all", "overall", "grandtotal", "全国", "全省", "全市"];
const NATION: [&str; 6] = ["全国", "中国", "全国合计", "全国平均", "china", "national"];
const PROVINCES: &str = "北京 天津 河北 山西 内蒙古 辽宁 吉林 黑龙江 上海 江苏 浙江 安徽 福建 \
    江西 山东 河南 湖北 湖南 广东 广西 海南 重庆 四川 贵州 云南 西藏 陕西 甘肃 青海 宁夏 新疆 \
    Beijing Tianjin Hebei Shanxi Inner Liaoning Jilin Heilongjiang Shanghai Jiangsu Zhejiang \
    Anhui Fujian Jiangxi Shandong Henan Hubei Hunan Guangdong Guangxi Hainan Chongqing \
    Sichuan Guizhou Yunnan Tibet Xizang Shaanxi Gansu Qinghai Ningxia Xinjiang";

/// Yearbooks pad their labels with spaces, and a remark may follow in brackets.
pub fn claim(cell: &str) -> Option<Claim> {
    let label = cell
        .split(['(', '（', ':', '：'])
        .next()?
        .trim_end_matches(['.', '*', ' ']);
    let joined = (!label.is_ascii() && label.contains(char::is_whitespace))
        .then(|| label.replace(char::is_whitespace, ""));
    let first = label.split([' ', '-', '_', ',']).next()?;
    let last = label.rsplit([' ', '-', '_', '.']).next()?;
    let label = joined.as_deref().unwrap_or(label);
    let has = |word: &&str| match word.is_ascii() {
        true => first.eq_ignore_ascii_case(word) || last.eq_ignore_ascii_case(word),
        false => label.starts_with(word) || label.ends_with(word),
    };
    let affixed = AFFIXES
        .iter()
        .rev()
        .find(|(_, words)| words.iter().any(has))
        .map(|&(claim, _)| claim);
    affixed.or_else(|| {
        WHOLES
            .iter()
            .any(|word| label.eq_ignore_ascii_case(word))
            .then_some(Claim::Sum)
    })
}

/// The codes of 全国 and its like, in a column that is otherwise mostly provinces.
pub fn nation_among_provinces(text: &Text) -> Vec<u32> {
    let is_nation = |level: &str| NATION.iter().any(|name| level.eq_ignore_ascii_case(name));
    let nations: Vec<u32> = text
        .levels
        .iter()
        .zip(0..)
        .filter(|(level, _)| is_nation(level))
        .map(|(_, at)| at)
        .collect();
    let is_province = |level: &&String| PROVINCES.split(' ').any(|name| level.starts_with(name));
    let are_provinces = || {
        let provinces = text.levels.iter().filter(is_province).count();
        provinces > 1 && 2 * provinces > text.levels.len() - nations.len()
    };
    if !nations.is_empty() && are_provinces() {
        nations
    } else {
        Vec::new()
    }
}
