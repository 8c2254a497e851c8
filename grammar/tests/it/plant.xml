<?xml version="1.0" encoding="UTF-8"?>
<panel version="14">
 <events>
  <script name="ScopeLib" isEscaped="1"><![CDATA[#uses &quot;pumps&quot;
bool low(int a) { return a &lt; 1 &amp;&amp; a; }
]]></script>
  <script name="Initialize">main() {&#10;show(1 &lt; 2); }
next() {}</script>
  <script name="Terminate"/>
 </events>
 <shapes>
  <shape Name="menu" shapeType="CASCADE_BUTTON">
   <properties>
    <prop name="Item"><script><![CDATA[main() { a("&lt;"); }]]></script></prop>
    <prop name="Item"><script><![CDATA[main() { b(]]><![CDATA[); }]]></script></prop>
   </properties>
  </shape>
  <reference Name="valve" referenceId="0">
   <properties>
    <extended>
     <script name="moved" isEscaped="1"><![CDATA[void moved()
{
  if (
}]]></script>
    </extended>
   </properties>
  </reference>
 </shapes>
</panel>
