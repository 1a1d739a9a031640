<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:font w:name="SimSun"><w:altName w:val="宋体"/><w:family w:val="roman"/></w:font>
<w:font w:name="SimHei"><w:altName w:val="黑体"/><w:family w:val="swiss"/></w:font>
</w:fonts>
