<w:tbl><w:tblPr>
<w:tblW w:w="{width}" w:type="dxa"/><w:jc w:val="center"/>
<w:tblBorders><w:top w:val="single" w:sz="12"/><w:bottom w:val="single" w:sz="12"/></w:tblBorders>
<w:tblLayout w:type="fixed"/>
<w:tblCellMar><w:left w:w="{margin}" w:type="dxa"/><w:right w:w="{margin}" w:type="dxa"/></w:tblCellMar>
</w:tblPr><w:tblGrid>{columns}</w:tblGrid>{header}{rows}</w:tbl>
